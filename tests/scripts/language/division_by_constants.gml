// Native code divides by a constant with a shift or a multiplication. A divisor from an array is the check on that.
global.divisors = [1, 2, 3, 7, 10, 16, 641, 65536, 1000003, 2147483647];

function differences(_first, _stride) {
    var _wrong = 0;
    for (var _i = -300; _i < 300; _i++) {
        var _n = floor(_first) + _i * floor(_stride);
        var _quotients = [_n div 1, _n div 2, _n div 3, _n div 7, _n div 10, _n div 16, _n div 641, _n div 65536,
            _n div 1000003, _n div 2147483647];
        var _remainders = [_n mod 1, _n mod 2, _n mod 3, _n mod 7, _n mod 10, _n mod 16, _n mod 641, _n mod 65536,
            _n mod 1000003, _n mod 2147483647];
        for (var _k = 0; _k < 10; _k++) {
            var _divisor = global.divisors[_k];
            _wrong += _quotients[_k] != _n div _divisor || _remainders[_k] != _n mod _divisor;
            _wrong += _quotients[_k] * _divisor + _remainders[_k] != _n;
        }
    }
    return _wrong;
}

show_debug_message([differences(300, 1), differences(0, 1), differences(0, 641), differences(2147483647, 1),
    differences(-4294967296, 1), differences(0, 1000000000001), differences(9007199254740000, 1)]);

function both(_n) {
    _n = floor(_n);
    return $"{_n div 7} {_n mod 7} {_n div 8} {_n mod 8}";
}
show_debug_message([both(20), both(-20), both(-56), both(6)]);

function as_integers(_n) {
    _n |= 0;
    return $"{_n div 7} {_n mod 7} {_n div 8} {_n mod 8}";
}
show_debug_message([as_integers(20), as_integers(-20), as_integers(140737488355327), as_integers(-140737488355328)]);
