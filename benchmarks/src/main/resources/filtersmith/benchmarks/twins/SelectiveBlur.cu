extern "C" __global__ void twin(Out out, In in, int limit) {
    int x = column(), y = row();
    if (x >= out.width || y >= out.height) return;
    int sum[C] = {}, count = 0;
    for (int dy = -3; dy <= 3; dy++) {
        for (int dx = -3; dx <= 3; dx++) {
            int colour[C], distance = 0;
            for (int c = 0; c < C; c++) {
                colour[c] = in.at(x + dx, y + dy, c);
                int d = colour[c] - in.inside(x, y, c);
                distance += d * d;
            }
            if (distance <= limit * limit) {
                for (int c = 0; c < C; c++) sum[c] += colour[c];
                count++;
            }
        }
    }
    float result[C];
    for (int c = 0; c < C; c++) result[c] = float(sum[c]) / count;
    out.put(x, y, result);
}
