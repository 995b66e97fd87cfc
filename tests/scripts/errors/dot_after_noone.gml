var _target = noone;
_target.hp -= 1;
