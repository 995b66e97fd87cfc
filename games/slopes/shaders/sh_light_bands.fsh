// Turns smooth light into a few flat bands with chequered seams, to suit pixel art.

varying vec2 v_vTexcoord;

uniform vec2 u_size; // Of the light surface, in pixels.

const float BANDS = 12.0;

void main() {
    vec3 light = texture2D(gm_BaseTexture, v_vTexcoord).rgb;
    float brightness = max(max(light.r, light.g), max(light.b, 0.01));

    vec2 pixel = floor(v_vTexcoord * u_size);
    float chequer = mod(pixel.x + pixel.y, 2.0);
    float banded = floor(brightness * BANDS + 0.35 + chequer * 0.3) / BANDS;

    gl_FragColor = vec4(light * banded / brightness, 1.0);
}
