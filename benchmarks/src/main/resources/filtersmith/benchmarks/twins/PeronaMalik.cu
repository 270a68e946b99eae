__device__ double flow(double slope, double edge) { return slope * exp(-slope * slope / (edge * edge)); }

extern "C" __global__ void twin(Out out, In in, double edge) {
    int x = column(), y = row();
    if (x >= out.width || y >= out.height) return;
    double v = in.inside(x, y), across = flow(in.at(x - 1, y) - v, edge) + flow(in.at(x + 1, y) - v, edge);
    out.put(x, y, v + 0.2 * (across + flow(in.at(x, y - 1) - v, edge) + flow(in.at(x, y + 1) - v, edge)));
}
