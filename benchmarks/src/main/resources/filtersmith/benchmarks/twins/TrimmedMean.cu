extern "C" __global__ void twin(Out out, In in) {
    int x = column(), y = row();
    if (x >= out.width || y >= out.height) return;
    int sorted[25], count = 0, sum = 0;
    for (int dy = -2; dy <= 2; dy++) {
        for (int dx = -2; dx <= 2; dx++) {
            int v = in.at(x + dx, y + dy), i = count++;
            for (; i > 0 && sorted[i - 1] > v; i--) sorted[i] = sorted[i - 1];
            sorted[i] = v;
        }
    }
    for (int i = 5; i < 20; i++) sum += sorted[i];
    out.put(x, y, sum / 15.f);
}
