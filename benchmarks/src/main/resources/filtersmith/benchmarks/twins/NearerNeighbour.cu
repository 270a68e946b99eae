extern "C" __global__ void twin(Out out, In in) {
    int x = column(), y = row();
    if (x >= out.width || y >= out.height) return;
    float sum[C] = {};
    for (int dy = -4; dy <= 4; dy++) {
        for (int dx = -4; dx <= 4; dx++) {
            for (int c = 0; c < C; c++) {
                float centre = in.inside(x, y, c), a = in.at(x + dx, y + dy, c), b = in.at(x - dx, y - dy, c);
                sum[c] += fabsf(a - centre) < fabsf(b - centre) ? a : b;
            }
        }
    }
    for (int c = 0; c < C; c++) sum[c] /= 81;
    out.put(x, y, sum);
}
