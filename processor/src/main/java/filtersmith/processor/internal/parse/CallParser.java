package filtersmith.processor.internal.parse;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.Tree;
import filtersmith.FloatMath;
import filtersmith.IntMath;
import filtersmith.processor.internal.ir.Constants;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.Op;
import filtersmith.processor.internal.ir.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** Finds the method that a call means: a window's, an accumulator's, one of the library's, or a helper. */
record CallParser(MethodScope frame) {
    private static final String MATH = "java.lang.Math";
    private static final Map<String, Set<String>> LIBRARY = Map.of(
            MATH,
            Set.of(("abs min max floor ceil rint round sqrt cbrt fma signum copySign floorDiv floorMod pow exp expm1"
                            + " log log10 log1p sin cos tan asin acos atan atan2 sinh cosh tanh hypot toRadians"
                            + " toDegrees")
                    .split(" ", -1)),
            FloatMath.class.getName(),
            Set.of("exp", "log", "pow", "sin", "cos", "atan2"),
            IntMath.class.getName(),
            Set.of("roundDiv"),
            "java.lang.Float",
            Set.of("isNaN", "isInfinite", "isFinite", "floatToIntBits", "intBitsToFloat", "min", "max"),
            "java.lang.Double",
            Set.of("isNaN", "isInfinite", "isFinite", "doubleToLongBits", "longBitsToDouble", "min", "max"),
            "java.lang.Byte",
            Set.of("toUnsignedInt"),
            "java.lang.Short",
            Set.of("toUnsignedInt"),
            "java.lang.Integer",
            Set.of("bitCount", "numberOfLeadingZeros", "numberOfTrailingZeros", "signum", "min", "max"),
            "java.lang.Long",
            Set.of("signum", "min", "max"));

    Meaning call(MethodInvocationTree tree) {
        ExpressionTree callee = tree.getMethodSelect();
        if (!(callee instanceof MemberSelectTree select)) {
            String name = Syntax.dottedName(callee).orElse("");
            List<ExecutableElement> named = frame.resolver.methods(name);
            return frame.hasLocal("this")
                            && frame.local("this") instanceof Meaning.Components own
                            && named.stream().anyMatch(method -> !isStatic(method))
                    ? ofRecord(tree, name, own)
                    : methodCall(tree, name, named, null);
        }
        String name = select.getIdentifier().toString();
        Optional<TypeElement> owner = new NameParser(frame).qualifyingClass(select.getExpression());
        if (owner.isPresent()) {
            if (name.equals("clamp") && owner.get().getQualifiedName().contentEquals(MATH)) {
                throw notInLibrary(tree, MATH, name);
            }
            return methodCall(tree, name, frame.resolver.members(owner.get(), name, ExecutableElement.class), null);
        }
        Meaning receiver = frame.expressions().meaning(select.getExpression());
        if (receiver instanceof Meaning.Image image) {
            return new Meaning.Primitive(new InputCallParser(frame, image.input(), tree).call(name));
        }
        if (receiver instanceof Meaning.Gathering gathering) {
            return new Meaning.Primitive(new AddParser(frame, gathering.accumulator(), tree).call(name));
        }
        if (receiver instanceof Meaning.Components record) {
            return ofRecord(tree, name, record);
        }
        throw frame.reject(
                Tag.CALL,
                tree,
                "A kernel cannot call " + name + " on " + receiver.typeName()
                        + ", because only windows, samplers, accumulators, records and enums have methods on the GPU. Use a loop or a static helper.");
    }

    private Meaning ofRecord(MethodInvocationTree tree, String name, Meaning.Components record) {
        if (tree.getArguments().isEmpty() && record.type().names().contains(name)) {
            return new Meaning.Primitive(new RecordParser(frame).component(record, name, tree));
        }
        List<ExecutableElement> named = frame.resolver.members(record.type().element(), name, ExecutableElement.class);
        if (!named.isEmpty() && named.stream().noneMatch(method -> isAvailable(method, tree))) {
            throw frame.reject(
                    Tag.CALL,
                    tree,
                    record.type().isEnum()
                            ? "A kernel can call only ordinal(), and the methods that are written in an enum of this"
                                    + " file or of a @KernelLibrary. Use == or a switch."
                            : "A kernel can call only the methods that are written in a record of this file or of a @KernelLibrary. Work with its"
                                    + " components.");
        }
        return methodCall(tree, name, named, record);
    }

    private static boolean isStatic(ExecutableElement method) {
        return method.getModifiers().contains(Modifier.STATIC);
    }

    private Meaning methodCall(
            MethodInvocationTree tree,
            String name,
            List<ExecutableElement> named,
            Meaning.@Nullable Components receiver) {
        if (named.isEmpty()) {
            throw new NameParser(frame).unresolved(tree.getMethodSelect(), "the method " + name);
        }
        if (named.stream().noneMatch(method -> isAvailable(method, tree))) {
            throw notInLibrary(tree, ownerOf(named.get(0)), name);
        }
        Optional<List<Meaning>> read =
                Problems.attempt(() -> Problems.each(tree.getArguments(), frame.expressions()::meaning));
        if (read.isEmpty()
                && named.size() == 1
                && frame.source.declaration(named.get(0)).isPresent()) {
            frame.helpers.inspect(frame.source, named.get(0), tree);
        }
        List<Meaning> arguments = read.orElseThrow(Rejected::new);
        ExecutableElement method = Overloads.choose(named, arguments)
                .orElseThrow(() -> frame.reject(
                        Tag.CALL,
                        tree,
                        "No single method " + name + " takes "
                                + arguments.stream().map(Meaning::typeName).collect(Collectors.joining(", ", "(", ")"))
                                + " without boxing or varargs, which kernels lack. Match one of: "
                                + named.stream().map(Object::toString).collect(Collectors.joining(", ")) + "."));
        if (!isAvailable(method, tree)) {
            throw notInLibrary(tree, ownerOf(method), name);
        }
        if (receiver != null && !isStatic(method) && receiver.type().element().equals(Syntax.ownerOf(method))) {
            new EnumParser(frame).checkCall(receiver.type(), method, tree);
            return frame.helpers.call(
                    frame,
                    method,
                    Stream.concat(Stream.of(receiver), arguments.stream()).toList(),
                    tree);
        }
        if (!isStatic(method) || (receiver != null && !receiver.isVariable())) {
            throw frame.reject(
                    Tag.CALL,
                    tree,
                    "A kernel has no object on which to call " + name + ". Make the method static, and call it on its"
                            + " class.");
        }
        return LIBRARY.containsKey(ownerOf(method))
                ? new Meaning.Primitive(library(method, arguments))
                : frame.helpers.call(frame, method, arguments, tree);
    }

    private boolean isAvailable(ExecutableElement method, Tree use) {
        return LIBRARY.getOrDefault(ownerOf(method), Set.of())
                        .contains(method.getSimpleName().toString())
                || frame.source.homeOf(method, use).isPresent();
    }

    private static Expr library(ExecutableElement method, List<Meaning> arguments) {
        List<Expr> operands = new ArrayList<>();
        for (int i = 0; i < arguments.size(); i++) {
            Type type = Syntax.primitive(method.getParameters().get(i).asType().getKind())
                    .orElseThrow();
            operands.add(Typing.convert(((Meaning.Primitive) arguments.get(i)).expr(), type));
        }
        String name = method.getSimpleName().toString();
        Type result = Syntax.primitive(method.getReturnType().getKind()).orElseThrow();
        if (name.equals("toUnsignedInt")) {
            int mask = operands.get(0).type() == Type.BYTE ? 0xff : 0xffff;
            return new Expr.Binary(Op.AND, Typing.cast(operands.get(0), Type.INT), Expr.Literal.of(mask));
        }
        if (name.equals("signum") && result == Type.INT) {
            Type type = operands.get(0).type();
            Expr atLeast = new Expr.Library(MATH, "max", type, List.of(operands.get(0), Constants.literal(type, -1)));
            return Constants.convert(
                    new Expr.Library(MATH, "min", type, List.of(atLeast, Constants.literal(type, 1))), result);
        }
        // floorDiv(long, int) and floorMod(long, int) agree with the forms for two longs, which are all CUDA needs.
        if (operands.size() == 2 && operands.get(0).type() != operands.get(1).type()) {
            operands.set(1, Constants.convert(operands.get(1), Type.LONG));
            return Constants.convert(new Expr.Library(MATH, name, Type.LONG, operands), result);
        }
        return new Expr.Library(ownerOf(method), name, result, operands);
    }

    private Rejected notInLibrary(MethodInvocationTree tree, String owner, String name) {
        String advice;
        if (owner.equals(MATH) && name.equals("clamp")) {
            advice = "Java 17 lacks it. Write Math.min(Math.max(value, low), high).";
        } else if (owner.startsWith("java.")
                && LIBRARY.getOrDefault(MATH, Set.of()).contains(name)) {
            advice = "it has no GPU form. Call Math." + name + ".";
        } else if (owner.startsWith("java.")) {
            advice = "it has no GPU form. Write a static helper in this file, or compute the value in a @Factory method"
                    + " and pass it as a parameter.";
        } else {
            advice = "only source in this file and in kernel libraries is translated for the GPU. Mark its class with"
                    + " @KernelLibrary and compile that with the processor, or move the method into this file.";
        }
        String simpleOwner = owner.substring(owner.lastIndexOf('.') + 1);
        return frame.reject(Tag.CALL, tree, "A kernel cannot call " + simpleOwner + "." + name + ", because " + advice);
    }

    private static String ownerOf(ExecutableElement method) {
        return Syntax.ownerOf(method).getQualifiedName().toString();
    }
}
