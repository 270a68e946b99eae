package filtersmith;

import filtersmith.internal.check.Scene;
import filtersmith.internal.cuda.compile.CompiledKernel;
import filtersmith.internal.cuda.compile.Nvrtc;
import filtersmith.internal.cuda.emit.CudaGroup;
import java.util.ArrayList;
import java.util.List;

/** Makes the CUDA code that a GPU would run, on a machine that need not have one. */
public final class Compilation {
    private static final int SIDE = 64;

    private Compilation() {}

    /** Returns the whole source of one variant, for images that lie in memory this way. */
    public static String source(ImageFilter filter, PixelType type, Layout layout, Scene.Placement placement) {
        return sources(filter, type, layout, placement).get(0);
    }

    /** Compiles each distinct kernel of a filter that takes several passes. */
    public static List<CompiledKernel> compileAll(ImageFilter filter, PixelType type, Layout layout, int architecture) {
        return sources(filter, type, layout, Scene.Placement.WHOLE).parallelStream()
                .distinct()
                .map(source -> Nvrtc.load().compile(source, architecture))
                .toList();
    }

    private static List<String> sources(ImageFilter filter, PixelType type, Layout layout, Scene.Placement placement) {
        return sources(filter, type, layout, new Scene(SIDE, SIDE, placement, Border.REPLICATE));
    }

    /** Returns the source of each launch. */
    public static List<String> sources(Object filter, PixelType type, Layout layout, Scene scene) {
        List<String> sources = new ArrayList<>();
        try (Device device = Backstage.dryDevice(
                call -> sources.add(CudaGroup.programFor(call).source().text()))) {
            new Trial(filter, type, layout, scene, false).run(device);
        }
        return sources;
    }

    /**
     * Compiles one variant for whole images.
     *
     * @param architecture a compute capability, as 75 or 90
     * @throws filtersmith.DeviceException if NVRTC is missing or rejects the source
     */
    public static CompiledKernel compile(ImageFilter filter, PixelType type, Layout layout, int architecture) {
        return Nvrtc.load().compile(source(filter, type, layout, Scene.Placement.WHOLE), architecture);
    }
}
