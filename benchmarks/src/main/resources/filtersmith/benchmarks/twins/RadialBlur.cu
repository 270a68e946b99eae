extern "C" __global__ void twin(Out out, In in, int taps, float strength) {
    int x = column(), y = row();
    if (x >= out.width || y >= out.height) return;
    float towardsX = in.width / 2.f - x, towardsY = in.height / 2.f - y, sum[C] = {};
    for (int i = 0; i < taps; i++) {
        float share = strength * i / taps;
        int u = x + share * towardsX, v = y + share * towardsY;
        for (int c = 0; c < C; c++) sum[c] += in.at(u, v, c);
    }
    for (int c = 0; c < C; c++) sum[c] /= taps;
    out.put(x, y, sum);
}
