extern "C" __global__ void twin(Out out, In in, float sixths) {
    int x = column(), y = row();
    if (x >= out.width || y >= out.height) return;
    float red = in.inside(x, y, 0), green = in.inside(x, y, 1), blue = in.inside(x, y, 2);
    float value = fmaxf(red, fmaxf(green, blue)), chroma = value - fminf(red, fminf(green, blue)), hue, result[C];
    if (chroma == 0) hue = 0;
    else if (value == red) hue = (green - blue) / chroma;
    else if (value == green) hue = (blue - red) / chroma + 2;
    else hue = (red - green) / chroma + 4;
    for (int c = 0; c < C; c++) {
        float k = fmodf(hue + sixths + 11 - 2 * c, 6);
        result[c] = value - chroma * fmaxf(0, fminf(1, fminf(k, 4 - k)));
    }
    out.put(x, y, result);
}
