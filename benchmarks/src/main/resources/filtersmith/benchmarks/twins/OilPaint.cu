extern "C" __global__ void twin(Out out, In in) {
    int x = column(), y = row();
    if (x >= out.width || y >= out.height) return;
    int counts[20] = {}, sums[20][C] = {};
    for (int dy = -3; dy <= 3; dy++) {
        for (int dx = -3; dx <= 3; dx++) {
            int colour[C];
            for (int c = 0; c < C; c++) colour[c] = in.at(x + dx, y + dy, c);
            int level = (colour[0] + colour[1] + colour[2]) * 20 / 766;
            counts[level]++;
            for (int c = 0; c < C; c++) sums[level][c] += colour[c];
        }
    }
    int best = 0, result[C];
    for (int level = 1; level < 20; level++) {
        if (counts[level] > counts[best]) best = level;
    }
    for (int c = 0; c < C; c++) result[c] = sums[best][c] / counts[best];
    out.put(x, y, result);
}
