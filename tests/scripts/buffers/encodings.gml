// The digests are those of md5sum and sha1sum.
show_debug_message([md5_string_utf8("abc"), sha1_string_utf8("abc"), md5_string_unicode("abc")]);
show_debug_message([base64_encode("né?"), base64_decode("bsOp\r\nPw"), base64_decode("!")]);
var _buffer = buffer_base64_decode(base64_encode("123456789"));
show_debug_message((buffer_crc32(_buffer, 0, 9) ^ 0xFFFFFFFF) == 0xCBF43926);
buffer_save(_buffer, "digits");
show_debug_message([md5_file("digits") == buffer_md5(_buffer, 0, -1), sha1_file("digits") == buffer_sha1(_buffer, 0, 99)]);
var _packed = buffer_compress(_buffer, 2, 3);
show_debug_message(buffer_read(buffer_decompress(_packed), buffer_text));
buffer_resize(_packed, 4);
show_debug_message([buffer_decompress(_packed) == -1, buffer_decompress(_buffer) == -1]);
