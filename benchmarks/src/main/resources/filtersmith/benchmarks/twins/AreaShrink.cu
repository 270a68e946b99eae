extern "C" __global__ void twin(Out out, In in, int factor) {
    int x = column(), y = row();
    if (x >= out.width || y >= out.height) return;
    int sum[C] = {};
    for (int j = 0; j < factor; j++) {
        for (int i = 0; i < factor; i++) {
            for (int c = 0; c < C; c++) sum[c] += in.at(x * factor + i, y * factor + j, c);
        }
    }
    float result[C];
    for (int c = 0; c < C; c++) result[c] = float(sum[c]) / (factor * factor);
    out.put(x, y, result);
}
