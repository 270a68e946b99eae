// Turns one accumulator of a finished tally into a row of doubles, bit for bit as Readout.java does.
// A thread writes one sample: its column is the bin, and its row of the grid the channel.

namespace fs::readouts {

enum Operation { SUM, COUNT, MIN, MAX };
enum Part { VALUE, X, Y };
constexpr long long NOWHERE = -1;

struct Job {
  const long long* cells;  // the values of the first channel to read
  double* out;
  int bins, plane;
  int merged;            // how many channels make one sample
  int channels, stride;  // of the image, without and with alpha
  int operation, whole, part;
};

FS_DEVICE double floatingSum(const Job& job, const long long* cell) {
  double sum = 0;
  for (int i = 0; i < job.merged; i++, cell += job.bins) sum += __longlong_as_double(*cell);
  return sum == sum ? sum : __longlong_as_double(0x7ff8000000000000);
}

FS_DEVICE double wholeSum(const Job& job, const long long* cell) {
  long long sum = 0, wraps = 0;
  for (int i = 0; i < job.merged; i++, cell += job.bins) {
    long long value = *cell, next = (unsigned long long)sum + value;
    if (((sum ^ next) & (value ^ next)) < 0) wraps += value < 0 ? -1 : 1;
    if (job.operation == SUM) wraps += cell[job.plane];
    sum = next;
  }
  return double(sum) + double(wraps) * 0x1p64;
}

FS_DEVICE double extreme(const Job& job, const long long* cell) {
  long long best = 0, bestKey = 0, place = NOWHERE;
  for (int i = 0; i < job.merged; i++, cell += job.bins) {
    long long value = *cell, at = cell[job.plane];
    // The least key wins. Doubles are ordered as integers, which puts -0 below +0.
    long long key = job.whole || value >= 0 ? value : value ^ 0x7fffffffffffffff;
    if (job.operation == MAX) key = ~key;
    if (at != NOWHERE && (place == NOWHERE || key < bestKey || (key == bestKey && at < place))) {
      best = value;
      bestKey = key;
      place = at;
    }
  }
  if (job.part != VALUE) return int(job.part == X ? place : place >> 32);
  if (place != NOWHERE) return job.whole ? double(best) : __longlong_as_double(best);
  double infinity = __longlong_as_double(0x7ff0000000000000);
  return job.operation == MIN ? infinity : -infinity;
}

FS_DEVICE void write(const Job& job) {
  int bin = blockIdx.x * blockDim.x + threadIdx.x, channel = blockIdx.y;
  if (bin >= job.bins) return;
  const long long* cell = job.cells + channel * job.bins + bin;
  job.out[bin * job.stride + channel] = channel == job.channels ? 1
                                        : job.operation >= MIN  ? extreme(job, cell)
                                        : job.whole             ? wholeSum(job, cell)
                                                                : floatingSum(job, cell);
}

}  // namespace fs::readouts
