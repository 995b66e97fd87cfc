enum Mood { calm, angry }

/// Twice a number.
/// @param {real} _amount What to double.
function doubled(_amount) {
    var _result = _amount * 2;
    return _result;
}
