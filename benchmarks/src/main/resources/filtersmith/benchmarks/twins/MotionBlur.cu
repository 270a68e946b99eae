extern "C" __global__ void twin(Out out, In in, int length, float angle) {
    int x = column(), y = row();
    if (x >= out.width || y >= out.height) return;
    float cosine = cos(double(angle)), sine = sin(double(angle)), sum[C] = {};
    for (int i = 0; i < length; i++) {
        float along = i - (length - 1) / 2.f;
        int u = x + rounded(along * cosine), v = y + rounded(along * sine);
        for (int c = 0; c < C; c++) sum[c] += in.at(u, v, c);
    }
    for (int c = 0; c < C; c++) sum[c] /= length;
    out.put(x, y, sum);
}
