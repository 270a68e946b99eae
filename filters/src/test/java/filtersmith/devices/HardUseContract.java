package filtersmith.devices;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static filtersmith.Layout.AC4;
import static filtersmith.Layout.C1;
import static filtersmith.Layout.C3;
import static filtersmith.PixelType.S16;
import static filtersmith.PixelType.U16;
import static filtersmith.PixelType.U8;
import static filtersmith.devices.TestImages.filtered;
import static filtersmith.devices.TestImages.noise;

import filtersmith.Border;
import filtersmith.Device;
import filtersmith.Image;
import filtersmith.Image8uC1;
import filtersmith.ImageFilter;
import filtersmith.Layout;
import filtersmith.Mask;
import filtersmith.PixelType;
import filtersmith.filters.BoxFilter;
import filtersmith.filters.ConvolutionFilter;
import filtersmith.filters.DilateFilter;
import filtersmith.filters.MedianFilter;
import filtersmith.filters.OnDevice;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Threads and long runs, on every device. {@code -Dfiltersmith.test.seconds=60} lengthens the mixed run. */
abstract class HardUseContract extends OnDevice {
    static final long MEBIBYTE = 1 << 20;
    private static final Executor NEW_THREAD = task -> new Thread(task).start();
    private static final List<Work> MIXED = List.of(
            new Work(BoxFilter.of(Mask.square(3)), U8, C3),
            new Work(BoxFilter.of(Mask.rectangle(15, 9)).withBorder(Border.WRAP), U16, C1),
            new Work(ConvolutionFilter.row(new int[] {1, 2, 3}, 6), U8, C1),
            new Work(ConvolutionFilter.row(new int[] {5, 1, 1}, 7), U8, C1),
            new Work(DilateFilter.of(Mask.disk(2)), S16, C1),
            new Work(MedianFilter.of(Mask.square(3)), U8, C1),
            new Work(CrispenFilter.of(0.7f).withBorder(Border.MIRROR), U8, AC4));

    private record Work(ImageFilter filter, PixelType type, Layout layout) {
        byte[] on(Device device) {
            return filtered(filter, noise(type, layout, 301, 123, device));
        }
    }

    @Test
    final void twoThreadsOnTwoDevicesNeverSeeEachOthersWeights() {
        inParallel(2, thread -> assertFlatSums(sumOfThree(thread + 1), 10, 30 * (thread + 1)));
    }

    @Test
    final void oneFilterServesTwoDevicesAtOnce() {
        ConvolutionFilter shared = sumOfThree(1);
        inParallel(2, thread -> assertFlatSums(shared, 10 * (thread + 1), 30 * (thread + 1)));
    }

    private void assertFlatSums(ConvolutionFilter filter, int value, int sum) {
        try (Device own = open()) {
            Image8uC1 flat = Image8uC1.from(flat(value), 64, 16, own);
            for (int round = 0; round < 1000; round++) {
                try (Image8uC1 result = filter.apply(flat)) {
                    assertThat(result.toArray()).isEqualTo(flat(sum));
                }
            }
        }
    }

    @Test
    final void anImageMayPassFromThreadToThread() {
        byte[] result = CompletableFuture.supplyAsync(() -> Image8uC1.from(flat(10), 64, 16, device), NEW_THREAD)
                .thenApplyAsync(sumOfThree(1)::apply, NEW_THREAD)
                .thenApplyAsync(
                        image -> {
                            try (image) {
                                return image.toArray();
                            }
                        },
                        NEW_THREAD)
                .join();
        assertThat(result).isEqualTo(flat(30));
    }

    @Test
    final void sixteenThreadsMixFiltersAndDevices() {
        List<byte[]> expected;
        try (Device reference = Device.reference()) {
            expected = MIXED.stream().map(work -> work.on(reference)).toList();
        }
        Duration duration = Duration.ofSeconds(Long.getLong("filtersmith.test.seconds", 2));
        try (Device cpu = Device.cpu(2)) {
            inParallel(16, thread -> {
                Random random = new Random(thread);
                long end = System.nanoTime() + duration.toNanos();
                for (int round = 0; round < MIXED.size() || System.nanoTime() - end < 0; round++) {
                    int work = (thread + round) % MIXED.size();
                    int choice = random.nextInt(8);
                    try (Device own = choice == 0 ? open() : null) {
                        Device on = own != null ? own : choice == 1 ? cpu : device;
                        assertWithMessage("%s on %s", MIXED.get(work), on)
                                .that(Arrays.mismatch(MIXED.get(work).on(on), expected.get(work)))
                                .isEqualTo(-1);
                    }
                }
            });
        }
    }

    /** Runs rounds of allocating, filtering with new weights, and closing. */
    final void churn(int rounds) {
        Random random = new Random(rounds);
        for (int round = 0; round < rounds; round++) {
            int[] weights = random.ints(9, -99, 100).toArray();
            try (Image image = Image8uC1.allocate(256, 256, device)) {
                ConvolutionFilter.of(Mask.square(3), weights, 1 + round)
                        .run(image)
                        .close();
            }
            if (round % 1000 == 999) {
                // Keeps the heap from growing merely because it may.
                System.gc();
            }
        }
        device.synchronize();
    }

    static long liveHeapBytes() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }

    private static ConvolutionFilter sumOfThree(int weight) {
        return ConvolutionFilter.row(new int[] {weight, weight, weight}, 1);
    }

    private static byte[] flat(int value) {
        byte[] samples = new byte[64 * 16];
        Arrays.fill(samples, (byte) value);
        return samples;
    }

    private static void inParallel(int threads, IntConsumer task) {
        CompletableFuture.allOf(IntStream.range(0, threads)
                        .mapToObj(thread -> CompletableFuture.runAsync(() -> task.accept(thread), NEW_THREAD))
                        .toArray(CompletableFuture<?>[]::new))
                .join();
    }
}
