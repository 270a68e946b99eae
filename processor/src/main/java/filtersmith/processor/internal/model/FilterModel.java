package filtersmith.processor.internal.model;

import filtersmith.Layout;
import filtersmith.PixelType;
import filtersmith.processor.internal.ir.Array;
import filtersmith.processor.internal.ir.KernelInput;
import filtersmith.processor.internal.ir.Storage;
import filtersmith.spi.Fact;
import filtersmith.spi.Pin;
import filtersmith.spi.Sizing;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;

/**
 * A filter class that passed every check.
 *
 * @param fileName the name of its source file, without folders
 * @param javadoc the class's comment, or nothing
 * @param kernelJavadoc the first kernel's comment, or nothing
 * @param component the name of its output, if the class has several and so a model for each
 * @param kernels those that some variant takes, which is the first that lists its type and layout; they
 *     differ only in their inputs' sample types and their results
 * @param facts what any kernel asks about its images; in each program, their values follow the parameters'
 * @param mean the class or the method that has {@code @Mean}
 */
public record FilterModel(
        TypeElement origin,
        String packageName,
        String fileName,
        LibraryUses libraries,
        String javadoc,
        String kernelJavadoc,
        List<PixelType> types,
        List<Layout> layouts,
        Pin output,
        Optional<String> component,
        List<KernelModel> kernels,
        List<Fact> facts,
        List<Factory> factories,
        Optional<Element> mean,
        Optional<SizingModel> sizing) {
    /** A {@code @Factory} method. */
    public record Factory(ExecutableElement method, String javadoc) {}

    public static String generatedName(TypeElement origin) {
        return origin.getSimpleName() + "Filter";
    }

    public String name() {
        return origin.getSimpleName().toString();
    }

    /** Takes a file as statements count them. */
    public String fileName(int file) {
        return file == 0 ? fileName : libraries.fileNames().get(file - 1);
    }

    public String resourceName() {
        return name() + component.map(own -> "-" + own).orElse("") + ".cu";
    }

    /** Returns the name that the runtime knows it by. */
    public String definedName() {
        return name() + component.map(own -> "." + own).orElse("");
    }

    public List<Parameter.Image> images() {
        return kernels.get(0).images();
    }

    /** Returns whether no variant can have a fourth channel that an input lacks. */
    public boolean inputsHaveEveryChannel() {
        return layouts.stream()
                .allMatch(variant -> output.layoutIn(variant).channels() < 4
                        || images().stream().noneMatch(image -> image.pin().layoutIn(variant) == Layout.C3));
    }

    public boolean measures() {
        return kernels.stream().anyMatch(kernel -> kernel.program().measures());
    }

    /** Returns what the kernel's own Javadoc says about a parameter. */
    public String description(String name) {
        Matcher tag = Pattern.compile(
                        "^\\s*@param\\s+" + Pattern.quote(name) + "\\s+(.*?)\\s*(?=^\\s*@|\\z)",
                        Pattern.MULTILINE | Pattern.DOTALL)
                .matcher(kernelJavadoc);
        return tag.find() ? tag.group(1) : "the kernel's {@code " + name + "}";
    }

    public FilterModel withKernels(List<KernelModel> rewritten) {
        return new FilterModel(
                origin,
                packageName,
                fileName,
                libraries,
                javadoc,
                kernelJavadoc,
                types,
                layouts,
                output,
                component,
                rewritten,
                facts,
                factories,
                mean,
                sizing);
    }

    /** Returns whether an input has each of the output's channels, in every variant. */
    public boolean hasEveryChannel(KernelInput input) {
        Pin pin = images().get(input.index()).pin();
        return layouts.stream()
                .noneMatch(layout -> runsOnAlpha(layout)
                        ? pin.layoutIn(layout) == Layout.C3
                        : output.layoutIn(layout) == Layout.C4
                                && pin.layoutIn(layout).filteredChannels() == 3);
    }

    /** Returns for how many channels a kernel that returns one number runs, in the variants of a layout. */
    public int filteredChannels(Layout layout) {
        return runsOnAlpha(layout) ? 4 : output.layoutIn(layout).filteredChannels();
    }

    private boolean runsOnAlpha(Layout layout) {
        return sizing.isPresent()
                && !measures()
                && Sizing.runsOnAlpha(images().get(0).pin().layoutIn(layout), output.layoutIn(layout));
    }

    /** Returns the values that back ends hold for a kernel: its own, then the tables that any kernel convolves with. */
    public List<Storage> values(KernelModel kernel) {
        List<Storage> values = new ArrayList<>(kernel.program().values());
        values.addAll(weightTables());
        return values;
    }

    /** Returns the names of those values, for users to read. */
    public List<String> labels() {
        List<String> labels = new ArrayList<>();
        kernels.get(0).values().forEach(value -> labels.addAll(value.labels()));
        values(kernels.get(0)).stream().skip(labels.size()).map(Storage::name).forEach(labels::add);
        return labels;
    }

    /** Returns where among a kernel's values a fact stands. */
    public int indexOf(Fact fact) {
        return kernels.get(0).program().values().size() - facts.size() + facts.indexOf(fact);
    }

    public List<Array.Table> weightTables() {
        return kernels.stream()
                .flatMap(kernel -> kernel.program().reductions().stream())
                .flatMap(reduction -> reduction.weights().stream())
                .filter(Array.Table.class::isInstance)
                .map(Array.Table.class::cast)
                .distinct()
                .toList();
    }

    /** Returns the tables that the kernels' code reads. */
    public List<Array.Table> readTables() {
        return kernels.stream()
                .flatMap(kernel -> kernel.program().tables())
                .distinct()
                .toList();
    }
}
