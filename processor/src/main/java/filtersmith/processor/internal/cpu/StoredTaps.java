package filtersmith.processor.internal.cpu;

import static java.util.Objects.requireNonNull;

import filtersmith.processor.internal.ir.Constants;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.Expr.Literal;
import filtersmith.processor.internal.ir.Op;
import filtersmith.processor.internal.ir.Stmt;
import filtersmith.processor.internal.ir.Stmt.Block;
import filtersmith.processor.internal.ir.Type;
import filtersmith.processor.internal.ir.Walk;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Copies a short measuring loop for each way in which its samples may lie in a {@link filtersmith.spi.StoredRow}.
 * Unpacking them would take as long as the loop, and a test inside it half as long.
 */
final class StoredTaps {
    private record Form(int sampleBytes, String method, Type type) {}

    private static final Form BYTES = new Form(Byte.BYTES, "byteAt", Type.INT);
    private static final Form SHORTS = new Form(Short.BYTES, "shortAt", Type.INT);
    private static final Form FLOATS = new Form(Float.BYTES, "floatAt", Type.FLOAT);
    private static final Form DOUBLES = new Form(Double.BYTES, "doubleAt", Type.DOUBLE);

    /** More take too many registers. */
    private static final int MOST_TAPS = 5;

    private static final int MOST_EXPRESSIONS = 200;

    /** The row loop's field for each tap. */
    private final Map<Expr.Sample, String> fields = new LinkedHashMap<>();

    StoredTaps(RowCode code, List<Expr.Sample> taps, Block body) {
        if (Flow.adds(body)
                && taps.size() <= MOST_TAPS
                && Walk.expressions(body).size() <= MOST_EXPRESSIONS) {
            taps.forEach(tap -> fields.put(tap, code.storedRow(fields.size())));
        }
    }

    /**
     * Returns what runs the copy that suits the images.
     *
     * @param unpacked what runs if none does
     * @param loops writes a copy in which these expressions stand for the taps, and returns its call
     */
    List<Stmt> choose(List<Stmt> unpacked, Function<Map<Expr, Expr>, Stmt> loops) {
        if (fields.isEmpty()) {
            return unpacked;
        }
        Block chosen = new Block(unpacked);
        for (Map<Type, Form> forms : combinations()) {
            Map<Expr, Expr> reads = new HashMap<>();
            List<Expr> tests = new ArrayList<>();
            fields.forEach((tap, field) -> {
                Form form = requireNonNull(forms.get(tap.type()));
                Expr read = new Expr.Library(field, form.method, form.type, List.of(Snippets.of(Type.INT, "i")));
                reads.put(tap, Constants.convert(read, tap.type()));
                Expr size = new Expr.Library(field, "sampleBytes", Type.INT, List.of());
                tests.add(new Expr.Binary(Op.EQUAL, size, Literal.of(form.sampleBytes)));
            });
            Expr suits = tests.stream()
                    .reduce((one, other) -> new Expr.Binary(Op.AND_THEN, one, other))
                    .orElseThrow();
            chosen = Block.of(new Stmt.If(0, suits, Block.of(loops.apply(reads)), chosen));
        }
        List<Stmt> fetches = new ArrayList<>();
        fields.forEach((tap, field) -> {
            String call = field + " = row.stored(" + tap.input().index() + ", %s, %s, %s)";
            fetches.add(Snippets.statement(
                    Snippets.of(Type.VOID, call, tap.operands().toArray(Expr[]::new))));
        });
        return chosen.after(fetches).statements();
    }

    /** All taps of one type take one form. */
    private List<Map<Type, Form>> combinations() {
        List<Map<Type, Form>> all = List.of(Map.of());
        for (Type type : fields.keySet().stream().map(Expr::type).distinct().toList()) {
            List<Map<Type, Form>> longer = new ArrayList<>();
            for (Map<Type, Form> others : all) {
                for (Form form : formsOf(type)) {
                    Map<Type, Form> combination = new HashMap<>(others);
                    combination.put(type, form);
                    longer.add(combination);
                }
            }
            all = longer;
        }
        return all;
    }

    /** Integers become floating faster in a loop of their own. */
    private static List<Form> formsOf(Type type) {
        return switch (type) {
            case INT -> List.of(SHORTS, BYTES);
            case FLOAT -> List.of(FLOATS);
            default -> List.of(DOUBLES, FLOATS);
        };
    }
}
