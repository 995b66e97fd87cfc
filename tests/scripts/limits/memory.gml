// run: --memory-limit 16
// no stress
var _chain = undefined;
while (true) _chain = { next: _chain };
