// Sends a large packet between two small ones, and prints the size and the last byte of each that comes back.
#event create
socket = network_create_socket(KIND);
network_connect_async(socket, "localhost", PORT);

#event async_network
var size = async_load[? "size"];
if (async_load[? "type"] == network_type_data) {
    show_debug_message($"{size} {buffer_peek(async_load[? "buffer"], size - 1, buffer_u8)}");
    if (size == 2) game_end();
} else {
    show_debug_message($"connected: {async_load[? "succeeded"]}");
    array_foreach([1, 5000000, 2], function(size, index) {
        var packet = buffer_create(size, buffer_fixed, 1);
        buffer_poke(packet, size - 1, buffer_u8, index + 1);
        network_send_packet(socket, packet, size);
        buffer_delete(packet);
    });
}
