extern "C" __global__ void twin(Out out, In in) {
    int x = column(), y = row();
    if (x >= out.width || y >= out.height) return;
    int centre = in.inside(x, y), bits = 0;
    for (int dy = -3; dy <= 3; dy += 2) {
        for (int dx = -3; dx <= 3; dx += 2) bits = bits << 1 | (in.at(x + dx, y + dy) < centre);
    }
    out.put(x, y, bits);
}
