package filtersmith.processor.internal.ir;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A statement with Java's meaning. */
public sealed interface Stmt {
    /** Returns the line in the author's file, or 0 for a statement that computes nothing itself. */
    default int line() {
        return 0;
    }

    /** Returns whether this is a break, continue, return or yield. */
    default boolean leaves() {
        return this instanceof Jump || this instanceof Return || this instanceof Yield;
    }

    /** Rewrites the expressions and statements directly inside this one. */
    default Stmt map(UnaryOperator<Expr> expressions, UnaryOperator<Stmt> statements) {
        return this;
    }

    /** Rewrites the expressions directly inside this statement, and its bodies as whole blocks. */
    default Stmt mapParts(UnaryOperator<Expr> expressions, UnaryOperator<Block> bodies) {
        if (this instanceof Block block) {
            return bodies.apply(block);
        } else if (this instanceof If choice) {
            Expr condition = expressions.apply(choice.condition());
            return new If(line(), condition, bodies.apply(choice.then()), bodies.apply(choice.otherwise()));
        } else if (this instanceof Loop loop) {
            UnaryOperator<Stmt> header = part -> part.mapParts(expressions, bodies);
            return new Loop(
                    line(),
                    loop.target(),
                    loop.start().map(expressions, header),
                    expressions.apply(loop.condition()),
                    loop.updates().map(expressions, header),
                    bodies.apply(loop.body()),
                    loop.testsFirst());
        } else if (this instanceof Switch choice) {
            Expr selector = expressions.apply(choice.selector());
            List<Case> cases = choice.cases().stream()
                    .map(each -> new Case(each.labels(), bodies.apply(each.body())))
                    .toList();
            return new Switch(line(), choice.target(), selector, cases, choice.fallsThrough());
        } else if (this instanceof Labeled labeled) {
            return new Labeled(labeled.target(), bodies.apply(labeled.body()));
        }
        return map(expressions, inner -> inner);
    }

    record Block(List<Stmt> statements) implements Stmt {
        /** Returns the statement as a block, wrapping it only if it is not one. */
        public static Block of(Stmt statement) {
            return statement instanceof Block block ? block : new Block(List.of(statement));
        }

        public Block after(List<? extends Stmt> first) {
            List<Stmt> all = new ArrayList<>(first);
            all.addAll(statements);
            return new Block(all);
        }

        @Override
        public Block map(UnaryOperator<Expr> expressions, UnaryOperator<Stmt> rewrite) {
            return new Block(statements.stream().map(rewrite).toList());
        }
    }

    /** A variable that the author left unassigned starts at zero. */
    record Declare(int line, Variable variable, Expr value) implements Stmt {
        @Override
        public Stmt map(UnaryOperator<Expr> expressions, UnaryOperator<Stmt> statements) {
            return new Declare(line, variable, expressions.apply(value));
        }
    }

    /** With no elements, the array is filled with zeros. */
    record DeclareArray(int line, Array.Local array, List<Expr> elements) implements Stmt {
        @Override
        public Stmt map(UnaryOperator<Expr> expressions, UnaryOperator<Stmt> statements) {
            return new DeclareArray(
                    line, array, elements.stream().map(expressions).toList());
        }
    }

    record Evaluate(int line, Expr expr) implements Stmt {
        @Override
        public Stmt map(UnaryOperator<Expr> expressions, UnaryOperator<Stmt> statements) {
            return new Evaluate(line, expressions.apply(expr));
        }
    }

    record If(int line, Expr condition, Block then, Block otherwise) implements Stmt {
        @Override
        public Stmt map(UnaryOperator<Expr> expressions, UnaryOperator<Stmt> statements) {
            return new If(
                    line,
                    expressions.apply(condition),
                    then.map(expressions, statements),
                    otherwise.map(expressions, statements));
        }
    }

    /**
     * Any loop.
     *
     * @param line where the condition stands
     * @param start nothing, or one {@link Declare}
     * @param updates each is an {@link Evaluate}
     * @param testsFirst false for {@code do}
     */
    record Loop(int line, Target target, Block start, Expr condition, Block updates, Block body, boolean testsFirst)
            implements Stmt {
        @Override
        public Stmt map(UnaryOperator<Expr> expressions, UnaryOperator<Stmt> statements) {
            return new Loop(
                    line,
                    target,
                    start.map(expressions, statements),
                    expressions.apply(condition),
                    updates.map(expressions, statements),
                    body.map(expressions, statements),
                    testsFirst);
        }
    }

    /** A switch on an int. Each case is a scope of its own. */
    record Switch(int line, Target target, Expr selector, List<Case> cases, boolean fallsThrough) implements Stmt {
        @Override
        public Switch map(UnaryOperator<Expr> expressions, UnaryOperator<Stmt> statements) {
            Expr newSelector = expressions.apply(selector);
            List<Case> newCases = cases.stream()
                    .map(each -> new Case(each.labels(), each.body().map(expressions, statements)))
                    .toList();
            return new Switch(line, target, newSelector, newCases, fallsThrough);
        }
    }

    /** The default case has no labels. */
    record Case(List<Integer> labels, Block body) {}

    record Labeled(Target target, Block body) implements Stmt {
        @Override
        public Stmt map(UnaryOperator<Expr> expressions, UnaryOperator<Stmt> statements) {
            return new Labeled(target, body.map(expressions, statements));
        }
    }

    /** A break or continue statement. */
    record Jump(Target target, boolean continues) implements Stmt {}

    record Return(int line, @Nullable Expr value) implements Stmt {
        @Override
        public Stmt map(UnaryOperator<Expr> expressions, UnaryOperator<Stmt> statements) {
            return value == null ? this : new Return(line, expressions.apply(value));
        }
    }

    /** Ends the innermost switch expression. */
    record Yield(int line, Expr value) implements Stmt {
        @Override
        public Stmt map(UnaryOperator<Expr> expressions, UnaryOperator<Stmt> statements) {
            return new Yield(line, expressions.apply(value));
        }
    }
}
