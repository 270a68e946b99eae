extern "C" __global__ void twin(Out out, In in) {
    int x = column(), y = row();
    if (x >= out.width || y >= out.height) return;
    int sum[3] = {}, total = 0;
    for (int dy = -4; dy <= 4; dy++) {
        for (int dx = -4; dx <= 4; dx++) {
            int alpha = in.at(x + dx, y + dy, 3);
            for (int c = 0; c < 3; c++) sum[c] += alpha * in.at(x + dx, y + dy, c);
            total += alpha;
        }
    }
    float scale = 1.f / max(total, 1), result[] = {sum[0] * scale, sum[1] * scale, sum[2] * scale, total / 81.f};
    out.put(x, y, result);
}
