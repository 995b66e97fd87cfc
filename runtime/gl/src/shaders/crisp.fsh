// Enlarges by any factor with sharp, even texels: only a pixel that straddles two of them is blended.
varying vec2 v_vTexcoord;

void main() {
    vec2 size = vec2(textureSize(gm_BaseTexture, 0));
    vec2 texel = v_vTexcoord * size;
    vec2 seam = floor(texel + 0.5);
    vec2 blended = clamp((texel - seam) / min(fwidth(texel), 1.0), -0.5, 0.5);
    gl_FragColor = texture2D(gm_BaseTexture, (seam + blended) / size);
}
