extern "C" __global__ void twin(Out out, In in, int limit) {
    int x = column(), y = row();
    if (x >= out.width || y >= out.height) return;
    int centre = in.inside(x, y), sum = 0, count = 0;
    for (int dy = -4; dy <= 4; dy++) {
        for (int dx = -4; dx <= 4; dx++) {
            int v = in.at(x + dx, y + dy);
            if (abs(v - centre) <= limit) sum += v, count++;
        }
    }
    out.put(x, y, sum / count);
}
