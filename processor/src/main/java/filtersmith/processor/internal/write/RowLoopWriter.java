package filtersmith.processor.internal.write;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import filtersmith.processor.internal.ir.Function;
import filtersmith.processor.internal.ir.KernelProgram;
import filtersmith.processor.internal.ir.KernelProgram.Position;
import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Storage;
import filtersmith.processor.internal.ir.Variable;
import filtersmith.processor.internal.ir.Walk;
import filtersmith.processor.internal.passes.WindowLoops;
import filtersmith.spi.RowLoop;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import javax.lang.model.element.Modifier;

/** Writes a kernel's CPU form. The body stands inline in one counted loop, which the JIT compiler can vectorise. */
final class RowLoopWriter {
    private final KernelProgram program;

    /** What is printed. It may lack some of the program's reductions, so indexes come from the program. */
    private final KernelProgram unrolled;

    private final JavaTables tables;
    private final Names names;
    private final RowSetup setup;
    private final Set<Storage> written;

    /** Declares the variables that start anew for each pixel. */
    private final StringBuilder prologue = new StringBuilder();

    private boolean returnsEarly;

    RowLoopWriter(KernelProgram program, Names names, JavaTables tables) {
        this.program = program;
        this.unrolled = WindowLoops.unroll(program);
        this.tables = tables;
        this.names = names;
        program.main().signature().parameters().forEach(names::of);
        this.setup = new RowSetup(names);
        this.written = Walk.written(program.main().body());
    }

    TypeSpec write(String className) {
        List<MethodSpec> helpers = unrolled.helpers().stream().map(this::helper).toList();
        MethodSpec run = run();
        return TypeSpec.classBuilder(className)
                .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
                .addSuperinterface(ClassName.get(RowLoop.class))
                .addFields(setup.fields())
                .addMethod(run)
                .addMethods(SoleReduction.of(program))
                .addMethods(helpers)
                .build();
    }

    private MethodSpec run() {
        String count = setup.fetch(names.fresh("count"), TypeName.INT, CodeBlock.of("$L.count()", setup.row));
        TypeName resultType = Api.typeOf(program.main().signature().result().promoted());
        String results = setup.fetchObject(names.fresh("results"), ArrayTypeName.of(resultType), "results()");
        fetchParameters();
        String label = names.fresh("pixels");
        List<Stmt> statements = unrolled.main().body().statements();
        JavaStatements printer =
                new JavaStatements(setup, new JavaInputs(setup, program, false), tables, (exit, value) -> {
                    String store = results + "[" + setup.pixel + "] = " + value + ";";
                    if (isSame(exit, statements.get(statements.size() - 1))) {
                        return store;
                    }
                    returnsEarly = true;
                    return store + "\ncontinue " + label + ";";
                });
        String body = prologue + printer.statements(unrolled.main().body());
        return MethodSpec.methodBuilder("run")
                .addAnnotation(Override.class)
                .addModifiers(Modifier.PUBLIC)
                .addParameter(Api.ROW, setup.row)
                .addCode(setup.statements())
                .addCode("$L", returnsEarly ? label + ":\n" : "")
                .addCode("for (int $1L = 0; $1L < $2L; $1L++) $3L\n", setup.pixel, count, Text.braced(body))
                .build();
    }

    // Two returns on one line can be equal, and only the very last one may leave out its jump.
    @SuppressWarnings("ReferenceEquality")
    private static boolean isSame(Stmt first, Stmt second) {
        return first == second;
    }

    private void fetchParameters() {
        for (Storage value : program.values()) {
            if (value instanceof Variable variable) {
                int index = program.values().indexOf(value);
                fetch(variable, CodeBlock.of("($T) $L.value($L)", Api.typeOf(variable), setup.row, index), "");
            }
        }
        program.positions()
                .forEach((position, variable) -> fetch(
                        variable,
                        CodeBlock.of("$L.$L()", setup.row, position.name().toLowerCase(Locale.ROOT)),
                        position == Position.X ? " + " + setup.pixel : ""));
    }

    private void fetch(Variable variable, CodeBlock value, String offset) {
        if (!program.uses(variable)) {
            return;
        }
        if (offset.isEmpty() && !written.contains(variable)) {
            setup.fetch(names.of(variable), Api.typeOf(variable), value);
            return;
        }
        String first =
                setup.fetch(names.fresh("first" + Names.capitalized(variable.name())), Api.typeOf(variable), value);
        prologue.append(variable.type() + " " + names.of(variable) + " = " + first + offset + ";\n");
    }

    private MethodSpec helper(Function function) {
        MethodSpec.Builder method = MethodSpec.methodBuilder(
                        names.of(function.signature(), function.signature().name()))
                .addModifiers(Modifier.PRIVATE)
                .returns(Api.typeOf(function.signature().result()))
                .addParameter(TypeName.INT, setup.pixel);
        function.signature().parameters().forEach(each -> method.addParameter(Api.typeOf(each), names.of(each)));
        JavaStatements printer = new JavaStatements(
                setup, new JavaInputs(setup, program, true), tables, (exit, value) -> "return " + value + ";");
        return method.addCode("$L\n", printer.statements(function.body())).build();
    }
}
