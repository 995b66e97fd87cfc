string_repeat("long enough", infinity);
