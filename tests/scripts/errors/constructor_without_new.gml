function Door() constructor {}
var _door = Door();
