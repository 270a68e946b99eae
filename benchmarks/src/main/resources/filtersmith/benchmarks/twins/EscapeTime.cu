extern "C" __global__ void twin(Out out, In, float step, int most) {
    int x = column(), y = row();
    if (x >= out.width || y >= out.height) return;
    float real = x * step - 2.5f, imaginary = y * step - 1, a = 0, b = 0;
    int turns = 0;
    for (; turns < most && a * a + b * b <= 4; turns++) {
        float next = a * a - b * b + real;
        b = 2 * a * b + imaginary, a = next;
    }
    out.put(x, y, turns);
}
