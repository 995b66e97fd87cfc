// Nearly all drawing. It has no branch and no discard, which matters to software renderers.
varying vec2 v_vTexcoord;
varying vec4 v_vColour;

void main() {
    gl_FragColor = v_vColour * texture2D(gm_BaseTexture, v_vTexcoord);
}
