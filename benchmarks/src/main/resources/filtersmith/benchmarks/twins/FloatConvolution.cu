extern "C" __global__ void twin(Out out, In in, const float* __restrict__ weights) {
    int x = column(), y = row();
    if (x >= out.width || y >= out.height) return;
    float sum = 0;
    for (int j = 0; j < SIZE; j++) {
        for (int i = 0; i < SIZE; i++) {
            sum = fmaf(in.at(x + i - SIZE / 2, y + j - SIZE / 2), weights[SIZE * SIZE - 1 - (j * SIZE + i)], sum);
        }
    }
    out.put(x, y, sum);
}
