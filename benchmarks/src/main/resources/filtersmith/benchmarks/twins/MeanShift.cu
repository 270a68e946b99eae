__device__ float distance(float3 a, float3 b) {
    float red = a.x - b.x, green = a.y - b.y, blue = a.z - b.z;
    return red * red + green * green + blue * blue;
}

__device__ float3 colour(In in, int x, int y) { return make_float3(in.at(x, y, 0), in.at(x, y, 1), in.at(x, y, 2)); }

extern "C" __global__ void twin(Out out, In in, float reach) {
    int x = column(), y = row();
    if (x >= out.width || y >= out.height) return;
    float3 mode = colour(in, x, y);
    for (int turn = 0; turn < 5; turn++) {
        float3 sum = mode, last = mode;
        int count = 1;
        for (int dy = -5; dy <= 5; dy++) {
            for (int dx = -5; dx <= 5; dx++) {
                float3 near = colour(in, x + dx, y + dy);
                if (distance(near, mode) < reach * reach) sum.x += near.x, sum.y += near.y, sum.z += near.z, count++;
            }
        }
        mode = make_float3(sum.x / count, sum.y / count, sum.z / count);
        if (distance(mode, last) < reach * reach / 100) break;
    }
    float result[] = {mode.x, mode.y, mode.z};
    out.put(x, y, result);
}
