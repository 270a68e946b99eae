extern "C" __global__ void twin(Out out, In left, In right) {
    int x = column(), y = row();
    if (x >= out.width || y >= out.height) return;
    int best = 0x7fffffff, found = 0;
    for (int disparity = 0; disparity < 32; disparity++) {
        int cost = 0;
        for (int dy = -2; dy <= 2; dy++) {
            for (int dx = -2; dx <= 2; dx++) {
                cost += abs(left.at(x + dx, y + dy) - right.at(x + dx - disparity, y + dy));
            }
        }
        if (cost < best) best = cost, found = disparity;
    }
    out.put(x, y, found);
}
