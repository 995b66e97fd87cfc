// run: --memory-limit 16
// no stress
// One built-in that makes many small things is stopped as it goes.
json_parse("[" + string_repeat("[[[]]],", 1000000) + "0]");
