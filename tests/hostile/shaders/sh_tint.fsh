uniform vec4 tint;
uniform sampler2D second;
varying vec2 v_vTexcoord;

void main() {
    gl_FragColor = tint * texture2D(second, v_vTexcoord);
}
