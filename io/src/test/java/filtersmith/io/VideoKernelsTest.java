package filtersmith.io;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import filtersmith.Backstage;
import filtersmith.Device;
import filtersmith.ImageFilter;
import filtersmith.filters.ConvertTo16uFilter;
import filtersmith.filters.ConvertTo8uFilter;
import filtersmith.internal.backend.Call;
import filtersmith.internal.cuda.compile.Nvrtc;
import filtersmith.internal.cuda.emit.CudaGroup;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The conversions as a GPU gets them. */
final class VideoKernelsTest {
    /** Between them, these take every kernel. */
    private static final List<Clip> FAMILIES = List.of(
            new Clip("420", 256, 64, "Ip"),
            new Clip("420", 131, 70, "It"),
            new Clip("420p10", 256, 64, "It XCOLORRANGE=FULL"),
            new Clip("422", 256, 64, "Ip"),
            new Clip("411", 131, 70, "Ip"),
            new Clip("444p16", 256, 64, "Ip"),
            new Clip("mono10", 256, 64, "Ip"));

    private static VideoFilter filterFor(Clip clip) {
        ImageFilter step = clip.bits() > 8 ? ConvertTo16uFilter.of(0.9, 7) : ConvertTo8uFilter.of(0.9, 7);
        return clip.planes() == 1 ? VideoFilter.ofLuma(step) : VideoFilter.of(step);
    }

    @Test
    void noneLeavesACheckThatWouldBeWaitedFor() throws IOException {
        assumeTrue(System.getenv("FILTERSMITH_NVRTC") != null, "FILTERSMITH_NVRTC names no compiler.");
        Map<String, Call> calls = new ConcurrentHashMap<>();
        try (Device dry = Backstage.dryDevice(
                call -> calls.putIfAbsent(call.binding().definition().name(), call))) {
            for (Clip clip : FAMILIES) {
                Clip.filter(clip.noise(1), filterFor(clip), dry);
            }
        }
        calls.keySet().removeIf(name -> name.startsWith("ConvertTo"));
        assertThat(calls).hasSize(9);
        calls.forEach((name, call) -> assertWithMessage(name)
                .that(Nvrtc.load()
                        .compile(CudaGroup.programFor(call).source().text(), 75)
                        .canFault())
                .isFalse());
    }

    @Test
    @Tag("gpu")
    @Tag("gpu-quick")
    void theGpuGivesTheBytesOfTheCpu() throws IOException {
        try (Device gpu = Device.best();
                Device cpu = Device.cpu()) {
            assumeTrue(gpu.isGpu(), gpu.description());
            for (Clip clip : FAMILIES) {
                // More frames than the loop has under way.
                String video = IntStream.range(0, 11)
                        .mapToObj(
                                seed -> clip.noise(seed).substring(clip.header().length()))
                        .collect(Collectors.joining("", clip.header(), ""));
                String expected = Clip.filter(video, filterFor(clip), cpu);
                assertWithMessage("%s", clip)
                        .that(Clip.filter(video, filterFor(clip), gpu).equals(expected))
                        .isTrue();
            }
        }
    }
}
