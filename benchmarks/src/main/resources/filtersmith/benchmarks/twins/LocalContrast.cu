extern "C" __global__ void twin(Out out, In in, int limit) {
    int x = column(), y = row();
    if (x >= out.width || y >= out.height) return;
    int centre = in.inside(x, y), sum = 0;
    for (int dy = -20; dy <= 20; dy++) {
        for (int dx = -20; dx <= 20; dx++) {
            sum += max(-limit, min(limit, centre - in.at(x + dx, y + dy)));
        }
    }
    out.put(x, y, centre + sum / 1681.f);
}
