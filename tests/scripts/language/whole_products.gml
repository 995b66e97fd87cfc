// Native code multiplies whole reals as integers. The result must still round, and be -0, where a real's would.
function product_of(_a, _b) {
    return floor(_a) * floor(_b);
}
function negative_zeros() {
    var _count = 0;
    for (var _a = -2; _a <= 2; _a++) {
        for (var _b = -2; _b <= 2; _b++) _count += _a * _b == 0 && 1 / (_a * _b) < 0;
    }
    return _count;
}
function after_multiplying(_factor, _times) {
    var _product = 1, _whole = floor(_factor);
    repeat (_times) _product = _product * _whole + 1;
    return string_format(_product, 0, 0);
}

repeat (1000) product_of(3, -4);
show_debug_message([product_of(3, -4), 1 / product_of(0, -4), 1 / product_of(-4, 0), 1 / product_of(0, 4)]);
show_debug_message(negative_zeros());
show_debug_message(string_format(product_of(2147483647, 2147483647), 0, 0));
show_debug_message(string_format(product_of(4294967296, -4294967296), 0, 0));
show_debug_message([after_multiplying(3, 20), after_multiplying(3, 36), after_multiplying(-1000003, 4)]);
