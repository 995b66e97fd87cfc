enum State { Idle, Walking }
var _a = State.Walkin;
sign(1, 2);
pi = 3;
break;
function twice() {}
function twice() {}
try {} finally { exit; }
enum Loop { A = Loop.B, B }
