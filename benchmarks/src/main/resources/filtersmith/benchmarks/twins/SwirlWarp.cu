extern "C" __global__ void twin(Out out, In in, float turn) {
    int x = column(), y = row();
    if (x >= out.width || y >= out.height) return;
    float centreX = in.width / 2.f, centreY = in.height / 2.f, dx = x - centreX, dy = y - centreY;
    float angle = turn * fmaxf(0, 1 - sqrtf(dx * dx + dy * dy) / centreX);
    float cosine = cos(double(angle)), sine = sin(double(angle));
    float u = centreX + cosine * dx - sine * dy, v = centreY + sine * dx + cosine * dy, result[C];
    for (int c = 0; c < C; c++) result[c] = in.bilinear(u, v, c);
    out.put(x, y, result);
}
