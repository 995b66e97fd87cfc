// Drawing with fog, lighting or the alpha test.
varying vec2 v_vTexcoord;
varying vec4 v_vColour;
varying float v_fog;

void main() {
    vec4 colour = v_vColour * texture2D(gm_BaseTexture, v_vTexcoord);
    DoAlphaTest(colour);
    DoFog(colour, v_fog);
    gl_FragColor = colour;
}
