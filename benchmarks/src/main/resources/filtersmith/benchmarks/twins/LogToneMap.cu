extern "C" __global__ void twin(Out out, In in, float exposure) {
    int x = column(), y = row();
    if (x >= out.width || y >= out.height) return;
    float colour[C];
    for (int c = 0; c < C; c++) colour[c] = in.inside(x, y, c);
    float luminance = 0.2126f * colour[0] + 0.7152f * colour[1] + 0.0722f * colour[2] + 1e-6f;
    float gain = float(log(double(1 + exposure * luminance)) / log(double(1 + exposure))) / luminance;
    for (int c = 0; c < C; c++) colour[c] *= gain;
    out.put(x, y, colour);
}
