function Purse(_coins) constructor {
    coins = _coins;
    static count = function() { return coins; };
}
