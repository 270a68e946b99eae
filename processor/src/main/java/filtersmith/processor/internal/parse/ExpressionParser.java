package filtersmith.processor.internal.parse;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.UnaryTree;
import filtersmith.processor.internal.ir.Array;
import filtersmith.processor.internal.ir.Constants;
import filtersmith.processor.internal.ir.Expr;
import filtersmith.processor.internal.ir.Op;
import filtersmith.processor.internal.ir.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Types expressions and turns them into IR. */
record ExpressionParser(MethodScope frame) {
    Meaning meaning(ExpressionTree outer) {
        ExpressionTree tree = Syntax.withoutParentheses(outer);
        if (tree instanceof IdentifierTree name) {
            return new NameParser(frame).identifier(name);
        } else if (tree instanceof MemberSelectTree select) {
            return new NameParser(frame).select(select);
        } else if (tree instanceof ArrayAccessTree access) {
            return element(access);
        } else if (tree instanceof ConditionalExpressionTree conditional) {
            return conditional(conditional);
        } else if (tree instanceof AssignmentTree assignment) {
            return assignment(assignment);
        } else if (tree instanceof MethodInvocationTree call) {
            return new CallParser(frame).call(call);
        } else if (tree instanceof SwitchExpressionTree choice) {
            return new SwitchParser(frame).expression(choice);
        } else if (tree instanceof NewClassTree creation) {
            return creation(creation);
        }
        return new Meaning.Primitive(computed(tree));
    }

    /** Reads an expression that must give a number or a boolean. */
    Expr value(ExpressionTree tree) {
        return valueOf(meaning(tree), tree);
    }

    Expr valueOf(Meaning meaning, ExpressionTree tree) {
        if (meaning instanceof Meaning.Components record) {
            throw frame.reject(
                    Tag.TYPE,
                    tree,
                    "This is a whole " + record.type().element().getSimpleName()
                            + ", but a number or a boolean is needed. "
                            + (record.type().isEnum() ? "Use ==, a switch or ordinal()." : "Read its components."));
        }
        if (meaning instanceof Meaning.Scaling) {
            throw frame.reject(
                    Tag.TYPE,
                    tree,
                    "A kernel cannot assign, compare or choose a Resampling, because it is computed ahead. Pass it to"
                            + " a sampler's resample, or to a helper method.");
        }
        if (meaning instanceof Meaning.Gathering) {
            throw frame.reject(
                    Tag.ACCUMULATOR,
                    tree,
                    "A kernel cannot read, assign or choose a " + meaning.typeName() + ", because all samples share"
                            + " it. Call its add, in each branch of an if where need be, or pass it to a helper method.");
        }
        if (!(meaning instanceof Meaning.Primitive primitive)) {
            throw frame.reject(
                    meaning instanceof Meaning.Image ? Tag.TYPE : Tag.ARRAY,
                    tree,
                    "A kernel cannot assign, compare or choose a whole " + meaning.typeName()
                            + ", because the GPU code refers to each one directly. Read "
                            + (meaning instanceof Meaning.Image ? "a sample with at()" : "an element")
                            + ", or pass it to a helper method.");
        }
        if (primitive.expr().type() == Type.VOID) {
            throw frame.reject(
                    Tag.TYPE, tree, "This method is void, so it gives no value. Call it as a statement of its own.");
        }
        return primitive.expr();
    }

    /** Reads an expression that is assigned to this type. */
    Expr value(ExpressionTree tree, Type type) {
        return assigned(value(tree), type, tree);
    }

    Expr assigned(Expr expr, Type type, Tree place) {
        if (!Typing.assigns(expr, type)) {
            throw frame.reject(
                    Tag.TYPE,
                    place,
                    "This is of type " + expr.type() + ", but " + type + " is needed. "
                            + (expr.type().isNumber() && type.isNumber()
                                    ? "Write (" + type + ") before it if the loss is meant."
                                    : "Compare a number to get a boolean, or choose a number with ?:."));
        }
        return Typing.convert(expr, type);
    }

    private Expr computed(ExpressionTree tree) {
        if (tree instanceof LiteralTree literal
                && literal.getValue() != null
                && !(literal.getValue() instanceof String)) {
            Type type = Type.valueOf(tree.getKind().name().replace("_LITERAL", ""));
            return Constants.literal(type, literal.getValue());
        } else if (tree instanceof UnaryTree unary) {
            return unary(unary);
        } else if (tree instanceof BinaryTree binary) {
            return binary(binary);
        } else if (tree instanceof TypeCastTree cast) {
            return cast(cast);
        } else if (tree instanceof CompoundAssignmentTree assignment) {
            List<Expr> sides = sides(assignment.getVariable(), assignment.getExpression());
            Op op = Syntax.operator(tree);
            Type type = operation(op, sides, tree);
            return new Expr.Compound(op, sides.get(0), Constants.convert(sides.get(1), op.shifts() ? Type.INT : type));
        } else if (tree instanceof NewArrayTree) {
            throw frame.reject(
                    Tag.ALLOCATION,
                    tree,
                    "A kernel can create an array only where it declares one, because the GPU has no heap. Declare a"
                            + " local array or a private static final table, and use its name here.");
        }
        throw frame.reject(Tag.UNSUPPORTED, tree, Syntax.unsupported(tree));
    }

    private Meaning creation(NewClassTree tree) {
        RecordType type = RecordType.named(frame, tree.getIdentifier())
                .filter(named -> !named.isEnum())
                .orElseThrow(() -> frame.reject(
                        Tag.ALLOCATION,
                        tree,
                        "A kernel cannot create a " + tree.getIdentifier() + ", because it also runs on the GPU. Keep"
                                + " intermediate values in primitive local variables, or in a record of primitives."));
        return new RecordParser(frame).creation(tree, type);
    }

    private Meaning assignment(AssignmentTree tree) {
        Optional<Meaning> variable = Problems.attempt(() -> meaning(tree.getVariable()));
        if (variable.orElse(null) instanceof Meaning.Components record) {
            return new RecordParser(frame).assignment(record, tree);
        }
        Optional<Expr> target = variable.flatMap(meaning ->
                Problems.attempt(() -> target(valueOf(meaning, tree.getVariable()), tree.getVariable())));
        Meaning value = meaning(tree.getExpression());
        Type type = target.orElseThrow(Rejected::new).type();
        return new Meaning.Primitive(new Expr.Assign(
                target.get(), assigned(valueOf(value, tree.getExpression()), type, tree.getExpression())));
    }

    private Meaning element(ArrayAccessTree tree) {
        Optional<Expr> index = Problems.attempt(() -> value(tree.getIndex(), Type.INT));
        Meaning indexed = meaning(tree.getExpression());
        if (!(indexed instanceof Meaning.Elements elements)) {
            throw frame.reject(
                    Tag.TYPE,
                    tree,
                    "This is of type " + indexed.typeName() + ", which is not an array. "
                            + (indexed instanceof Meaning.Image ? "Read it with at()." : "Remove the index."));
        }
        List<Expr> indexes = new ArrayList<>(elements.indexes());
        indexes.add(index.orElseThrow(Rejected::new));
        return elements.dimensions() > 1
                ? new Meaning.Elements(elements.array(), indexes)
                : new Meaning.Primitive(new Expr.Element(elements.array(), indexes));
    }

    private Expr unary(UnaryTree tree) {
        return switch (tree.getKind()) {
            case PREFIX_INCREMENT -> increment(tree, Op.ADD, false);
            case PREFIX_DECREMENT -> increment(tree, Op.SUBTRACT, false);
            case POSTFIX_INCREMENT -> increment(tree, Op.ADD, true);
            case POSTFIX_DECREMENT -> increment(tree, Op.SUBTRACT, true);
            case LOGICAL_COMPLEMENT -> Constants.unary(Op.NOT, value(tree.getExpression(), Type.BOOLEAN));
            case UNARY_MINUS -> Constants.unary(Op.NEGATE, promoted(tree, false));
            case BITWISE_COMPLEMENT -> Constants.unary(Op.COMPLEMENT, promoted(tree, true));
            default -> promoted(tree, false);
        };
    }

    private Expr promoted(UnaryTree tree, boolean needsInteger) {
        Expr operand = number(value(tree.getExpression()), tree, needsInteger);
        return Typing.cast(operand, operand.type().promoted());
    }

    private Expr increment(UnaryTree tree, Op op, boolean isPostfix) {
        return new Expr.Increment(op, number(target(tree.getExpression()), tree, false), isPostfix);
    }

    private Expr number(Expr operand, Tree operator, boolean needsInteger) {
        if (needsInteger ? !operand.type().isInteger() : !operand.type().isNumber()) {
            throw frame.reject(
                    Tag.TYPE,
                    operator,
                    "This operator does not apply to " + operand.type() + ". Give it "
                            + (needsInteger ? "an integer." : "a number."));
        }
        return operand;
    }

    private Expr binary(BinaryTree tree) {
        Optional<Meaning> first = Problems.attempt(() -> meaning(tree.getLeftOperand()));
        if (first.orElse(null) instanceof Meaning.Components constant
                && constant.type().isEnum()) {
            return new EnumParser(frame).comparison(constant, meaning(tree.getRightOperand()), tree);
        }
        Optional<Expr> left = first.flatMap(each -> Problems.attempt(() -> valueOf(each, tree.getLeftOperand())));
        Meaning second = meaning(tree.getRightOperand());
        if (first.isEmpty() && EnumParser.isEnum(second)) {
            throw new Rejected();
        }
        Expr right = valueOf(second, tree.getRightOperand());
        List<Expr> sides = List.of(left.orElseThrow(Rejected::new), right);
        Op op = Syntax.operator(tree);
        Type type = operation(op, sides, tree);
        return Constants.binary(
                op,
                Constants.convert(sides.get(0), type),
                Constants.convert(sides.get(1), op.shifts() ? Type.INT : type));
    }

    private Type operation(Op op, List<Expr> sides, Tree tree) {
        Type left = sides.get(0).type();
        Type right = sides.get(1).type();
        return Typing.operation(op, left, right)
                .orElseThrow(() -> frame.reject(
                        Tag.TYPE,
                        tree,
                        "The operator " + op.symbol() + " does not apply to " + left + " and " + right
                                + ". Cast or compare the operands first."));
    }

    private Expr cast(TypeCastTree tree) {
        Type type = Syntax.primitive(tree.getType())
                .orElseThrow(() -> frame.reject(
                        Tag.UNSUPPORTED,
                        tree,
                        "A kernel cannot cast to " + tree.getType()
                                + ", because the GPU has no objects. Cast to a primitive type."));
        Expr operand = value(tree.getExpression());
        if (operand.type().isNumber() != type.isNumber()) {
            throw frame.reject(
                    Tag.TYPE,
                    tree,
                    "Java cannot cast " + operand.type() + " to " + type
                            + ". Compare a number to get a boolean, or choose a number with ?:.");
        }
        return Typing.cast(operand, type);
    }

    private Meaning conditional(ConditionalExpressionTree tree) {
        Optional<Expr> condition = Problems.attempt(() -> value(tree.getCondition(), Type.BOOLEAN));
        List<ExpressionTree> sides = List.of(tree.getTrueExpression(), tree.getFalseExpression());
        List<Meaning> meanings = Problems.each(sides, this::meaning);
        if (meanings.get(0) instanceof Meaning.Components record) {
            return new RecordParser(frame).choice(condition.orElseThrow(Rejected::new), record, meanings.get(1), tree);
        }
        List<Expr> results = Problems.each(List.of(0, 1), i -> valueOf(meanings.get(i), sides.get(i)));
        Type type = commonType(results, tree);
        return new Meaning.Primitive(Constants.conditional(
                condition.orElseThrow(Rejected::new),
                Constants.convert(results.get(0), type),
                Constants.convert(results.get(1), type)));
    }

    Type commonType(List<Expr> results, Tree tree) {
        return Typing.common(results)
                .orElseThrow(() -> frame.reject(
                        Tag.TYPE,
                        tree,
                        "The results mix booleans and numbers, which Java would box. Make them all one or the other."));
    }

    private List<Expr> sides(ExpressionTree variable, ExpressionTree value) {
        return Problems.each(List.of(variable, value), side -> side.equals(variable) ? target(side) : value(side));
    }

    private Expr target(ExpressionTree tree) {
        return target(value(tree), tree);
    }

    private Expr target(Expr target, ExpressionTree tree) {
        if (target instanceof Expr.Element element
                && !(element.array() instanceof Array.Local)
                && !(frame.helpers.isTrial && element.array() instanceof Array.Value)) {
            throw frame.reject(
                    element.array() instanceof Array.Table ? Tag.TABLE : Tag.ARRAY,
                    tree,
                    TableParser.readOnly(element.array().name()));
        }
        if (!(target instanceof Expr.Read || target instanceof Expr.Element)) {
            throw frame.reject(
                    Tag.TYPE, tree, "This is not a variable, so it cannot change. Copy it into a local variable.");
        }
        return target;
    }
}
