extern "C" __global__ void twin(Out out, In in, const float* __restrict__ weights) {
    int x = column(), y = row();
    if (x >= out.width || y >= out.height) return;
    float sum[C] = {};
    for (int i = 0; i < SIZE; i++) {
        float down[C] = {};
        for (int j = 0; j < SIZE; j++) {
            for (int c = 0; c < C; c++) down[c] = fmaf(weights[j], in.at(x + i - SIZE / 2, y + j - SIZE / 2, c), down[c]);
        }
        for (int c = 0; c < C; c++) sum[c] = fmaf(weights[i], down[c], sum[c]);
    }
    out.put(x, y, sum);
}
