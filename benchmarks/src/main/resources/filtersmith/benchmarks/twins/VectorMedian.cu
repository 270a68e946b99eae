extern "C" __global__ void twin(Out out, In in) {
    int x = column(), y = row();
    if (x >= out.width || y >= out.height) return;
    int colours[9][C], best = 0x7fffffff, result[C];
    for (int i = 0; i < 9; i++) {
        for (int c = 0; c < C; c++) colours[i][c] = in.at(x + i % 3 - 1, y + i / 3 - 1, c);
    }
    #pragma unroll
    for (int i = 0; i < 9; i++) {
        int distance = 0;
        for (int j = 0; j < 9; j++) {
            for (int c = 0; c < C; c++) distance += abs(colours[i][c] - colours[j][c]);
        }
        if (distance < best) {
            best = distance;
            for (int c = 0; c < C; c++) result[c] = colours[i][c];
        }
    }
    out.put(x, y, result);
}
