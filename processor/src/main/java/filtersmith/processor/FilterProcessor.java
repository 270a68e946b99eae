package filtersmith.processor;

import com.google.auto.service.AutoService;
import com.sun.source.util.Trees;
import filtersmith.processor.internal.model.FilterModel;
import filtersmith.processor.internal.model.LibraryModel;
import filtersmith.processor.internal.parse.FilterParser;
import filtersmith.processor.internal.parse.Javac;
import filtersmith.processor.internal.parse.Libraries;
import filtersmith.processor.internal.parse.LibraryCheck;
import filtersmith.processor.internal.parse.Problems;
import filtersmith.processor.internal.parse.Tag;
import filtersmith.processor.internal.write.FilterOutput;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.FilerException;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/**
 * Writes {@code XFilter.java} and {@code X.cu} for each {@code @Filter} class {@code X}, and checks and stores
 * each {@code @KernelLibrary}.
 *
 * <p>The stages are packages: {@code parse} checks the source and builds a {@code model} whose bodies are {@code ir};
 * {@code passes} prepare those for each back end; {@code write} prints both files. One class's errors spare the others.
 */
@AutoService(Processor.class)
// The generated classes' annotations are claimed too, or -Xlint:processing would warn about them.
@SupportedAnnotationTypes({
    "filtersmith.Filter",
    "filtersmith.Kernel",
    "filtersmith.KernelLibrary",
    "filtersmith.Factory",
    "filtersmith.Mean",
    "filtersmith.OutputSize",
    "filtersmith.Reads",
    "filtersmith.ToInput",
    "filtersmith.Radius",
    "filtersmith.Bins",
    "filtersmith.Input",
    "filtersmith.Output",
    "filtersmith.X",
    "filtersmith.Y",
    "filtersmith.Channel",
    "filtersmith.White",
    "filtersmith.Width",
    "filtersmith.Height",
    "filtersmith.spi.Fingerprints",
    "filtersmith.spi.Named",
    "javax.annotation.processing.Generated"
})
public final class FilterProcessor extends AbstractProcessor {
    private static final String FILTER = "filtersmith.Filter";
    private static final String LIBRARY = "filtersmith.KernelLibrary";
    private static final Set<String> FILTER_PARTS = Set.of(
            "filtersmith.Kernel",
            "filtersmith.Factory",
            "filtersmith.OutputSize",
            "filtersmith.Reads",
            "filtersmith.ToInput");

    /** A sum of many terms is a deep tree, and each level takes more of our stack than of javac's. */
    private static final long STACK_BYTES = 64L << 20;

    /** A class that waits for a later round. Elements do not outlive their own. */
    private record Waiting(@Nullable String module, String name, Work work) {}

    /** In this order, so that a filter knows which libraries have fingerprints. */
    private enum Work {
        STORE_LIBRARY,
        CHECK_LIBRARY,
        WRITE_FILTER
    }

    private final List<Waiting> waiting = new ArrayList<>();
    private @Nullable Libraries libraries;

    /** Creates the processor. Compilers find it as a service. */
    public FilterProcessor() {}

    @Override
    public SourceVersion getSupportedSourceVersion() {
        return SourceVersion.latestSupported();
    }

    // Unclaimed annotations would fail users' builds under -Xlint:all -Werror.
    @SuppressWarnings("DoNotClaimAnnotations")
    @Override
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
        List<Map.Entry<Work, TypeElement>> jobs = new ArrayList<>();
        waiting.forEach(each -> jobs.add(Map.entry(each.work(), find(each))));
        waiting.clear();
        for (TypeElement annotation : annotations) {
            String name = annotation.getQualifiedName().toString();
            Set<TypeElement> types = ElementFilter.typesIn(round.getElementsAnnotatedWith(annotation));
            if (name.equals(FILTER)) {
                types.forEach(type -> jobs.add(Map.entry(Work.WRITE_FILTER, type)));
            } else if (name.equals(LIBRARY)) {
                types.forEach(type -> jobs.add(Map.entry(Work.STORE_LIBRARY, type)));
                types.forEach(type -> jobs.add(Map.entry(Work.CHECK_LIBRARY, type)));
            } else if (FILTER_PARTS.contains(name)) {
                round.getElementsAnnotatedWith(annotation).forEach(method -> requireFilterClass(method, annotation));
            }
        }
        jobs.sort(Map.Entry.comparingByKey());
        CompletableFuture.runAsync(
                        () -> jobs.forEach(job -> process(job.getKey(), job.getValue(), round.processingOver())),
                        task -> new Thread(null, task, "filtersmith-processor", STACK_BYTES).start())
                .join();
        return true;
    }

    private void process(Work work, TypeElement type, boolean isLastRound) {
        Optional<Trees> trees = Javac.trees(processingEnv);
        if (trees.isEmpty()) {
            error(
                    Tag.NEEDS_JAVAC,
                    type,
                    "filtersmith reads method bodies, which only javac shows to a processor. Build with javac; in"
                            + " Eclipse, leave the build to Maven or Gradle.");
            return;
        }
        try {
            switch (work) {
                case STORE_LIBRARY ->
                    output(
                            type,
                            LibraryModel.holder(type).simpleName(),
                            files -> files.write(libraries().store(trees.get(), type)));
                case CHECK_LIBRARY ->
                    report(LibraryCheck.of(trees.get(), elements(), libraries(), type), work, type, isLastRound);
                case WRITE_FILTER -> writeFilter(trees.get(), type, isLastRound);
            }
        } catch (NoClassDefFoundError missing) {
            error(
                    Tag.PROCESSOR_PATH,
                    type,
                    "The processor cannot load " + missing.getMessage() + ". Put filtersmith-runtime of the same"
                            + " version, and JavaPoet, on the processor path.");
        } catch (RuntimeException | StackOverflowError failure) {
            StringWriter trace = new StringWriter();
            failure.printStackTrace(new PrintWriter(trace));
            error(
                    Tag.PROCESSOR_BUG,
                    type,
                    "filtersmith failed on this class. Please report that, with the class's source and this trace: "
                            + String.join(
                                    "\n", trace.toString().lines().limit(20).toList()));
        }
    }

    private void writeFilter(Trees trees, TypeElement type, boolean isLastRound) {
        FilterParser parser = new FilterParser(trees, elements(), libraries(), type);
        Optional<List<FilterModel>> filter = parser.parse();
        if (filter.isPresent()) {
            output(type, FilterModel.generatedName(type), files -> files.write(filter.get()));
        } else if (report(parser.problems(), Work.WRITE_FILTER, type, isLastRound)) {
            output(type, FilterModel.generatedName(type), files -> files.writePlaceholder(type));
        }
    }

    /** Returns false if the class waits instead, for a name that another processor may generate. */
    private boolean report(Problems problems, Work work, TypeElement type, boolean isLastRound) {
        if (isLastRound || !problems.hasUnresolvedName()) {
            problems.report();
            return true;
        }
        ModuleElement module = elements().getModuleOf(type);
        waiting.add(new Waiting(
                module == null ? null : module.getQualifiedName().toString(),
                type.getQualifiedName().toString(),
                work));
        return false;
    }

    private Libraries libraries() {
        if (libraries == null) {
            libraries = new Libraries(processingEnv.getFiler(), elements());
        }
        return libraries;
    }

    private interface Writing {
        void to(FilterOutput files) throws IOException;
    }

    private void output(TypeElement type, String generated, Writing writing) {
        try {
            writing.to(new FilterOutput(
                    processingEnv.getFiler(), elements(), getClass().getName()));
        } catch (FilerException clash) {
            error(
                    Tag.FILTER_NAME_CLASH,
                    type,
                    "This class needs the name " + generated + ", which another class or filter of its package has"
                            + " already. Rename one of them. If it is left from an earlier build, keep it out of the sources.");
        } catch (IOException failure) {
            error(
                    Tag.OUTPUT_FAILURE,
                    type,
                    "Cannot write " + generated + ": " + failure + ". Check that the output folders are writable.");
        }
    }

    private void requireFilterClass(Element method, TypeElement annotation) {
        Element owner = method.getEnclosingElement();
        if (owner != null
                && owner.getAnnotationMirrors().stream()
                        .noneMatch(each -> each.getAnnotationType().toString().equals(FILTER))) {
            error(
                    Tag.FILTER_CLASS,
                    method,
                    "@" + annotation.getSimpleName() + " means nothing outside a filter. Mark " + owner.getSimpleName()
                            + " with @Filter.");
        }
    }

    private TypeElement find(Waiting type) {
        String module = type.module();
        return module == null
                ? elements().getTypeElement(type.name())
                : elements().getTypeElement(elements().getModuleElement(module), type.name());
    }

    private Elements elements() {
        return processingEnv.getElementUtils();
    }

    private void error(Tag tag, Element place, String message) {
        processingEnv.getMessager().printMessage(Diagnostic.Kind.ERROR, tag.on(message), place);
    }
}
