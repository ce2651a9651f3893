package jcuda.compat.ptx.internal.syntax;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jcuda.compat.ptx.internal.source.Location;
import jcuda.compat.ptx.internal.source.SourceLine;
import jcuda.compat.ptx.internal.syntax.Operand.Name;
import org.jspecify.annotations.Nullable;

/** Reads what stands in a function's braces. */
final class BodyParser {
    /** The three numbers of a {@code .loc}. */
    private record Position(int file, int line, int column) {}

    private final Lexer lexer;
    private final Constants constants;
    private final Declarations declarations;
    private final Map<Integer, String> files;
    private final List<Variable> variables;
    private final List<Line> lines = new ArrayList<>();
    private final Map<Position, SourceLine> sourceLines = new HashMap<>();
    private @Nullable SourceLine sourceLine;

    /** It adds the variables that outlive a call to the unit's list. */
    BodyParser(Lexer lexer, Declarations declarations, Map<Integer, String> files, List<Variable> variables) {
        this.lexer = lexer;
        this.constants = new Constants(lexer);
        this.declarations = declarations;
        this.files = files;
        this.variables = variables;
    }

    List<Line> body(Scope parameters) {
        block(parameters);
        return lines;
    }

    private void block(Scope outer) {
        Scope scope = new Scope(outer);
        lexer.open("{");
        while (!lexer.is("}")) {
            if (lexer.is("{")) {
                block(scope);
            } else if (lexer.token() == Lexer.Token.DIRECTIVE) {
                directive(scope);
            } else if (!lexer.skip(";")) {
                instructionOrLabel(scope);
            }
        }
        lexer.close("}");
    }

    private void directive(Scope scope) {
        if (lexer.skip(".loc")) {
            sourceLine = sourceLine();
        } else if (lexer.skip(".pragma")) {
            skipStatement();
        } else {
            Linkage linkage = lexer.skip(".extern") ? Linkage.EXTERN : Linkage.PRIVATE;
            if (!declarations.isAtOne()) {
                throw lexer.unexpected("a declaration or an instruction");
            }
            for (Variable variable : declarations.statement(scope, linkage)) {
                switch (variable.space()) {
                    case GLOBAL, CONST, SHARED -> variables.add(variable);
                    default -> {}
                }
            }
        }
    }

    private SourceLine sourceLine() {
        Position position = position();
        SourceLine caller = null;
        while (lexer.skip(",")) {
            if (lexer.skip("inlined_at")) {
                Position call = position();
                caller = sourceLines.getOrDefault(call, new SourceLine(files, call.file(), call.line(), null));
            } else {
                lexer.expect("function_name");
                lexer.next();
                if (lexer.skip("+")) {
                    number();
                }
            }
        }
        SourceLine line = new SourceLine(files, position.file(), position.line(), caller);
        sourceLines.put(position, line);
        return line;
    }

    private Position position() {
        return new Position(number(), number(), number());
    }

    private int number() {
        return (int) constants.count("a number in .loc", Integer.MAX_VALUE);
    }

    private void instructionOrLabel(Scope scope) {
        int line = lexer.line();
        Operand guard = null;
        if (lexer.skip("@")) {
            guard = lexer.skip("!") ? new Operand.Negated(name()) : name();
        }
        String word = lexer.take(Lexer.Token.WORD, "an instruction");
        if (guard == null && lexer.skip(":")) {
            scope.add(labelled(word), line);
            return;
        }
        StringBuilder name = new StringBuilder(word);
        while (lexer.token() == Lexer.Token.DIRECTIVE) {
            name.append(lexer.next());
        }
        List<Operand> operands = operands(";", word.startsWith("call"));
        lexer.expect(";");
        lines.add(new Instruction(name.toString(), guard, operands, scope, new Location(line, sourceLine)));
    }

    private Symbol labelled(String name) {
        List<String> targets = new ArrayList<>();
        if (lexer.skip(".branchtargets")) {
            do {
                targets.add(lexer.take(Lexer.Token.WORD, "a label"));
            } while (lexer.skip(","));
            lexer.expect(";");
        } else if (lexer.skip(".callprototype") || lexer.skip(".calltargets")) {
            skipStatement();
        } else {
            Target target = new Target(name);
            lines.add(target);
            return target;
        }
        return new TargetList(name, targets);
    }

    private void skipStatement() {
        while (lexer.token() != Lexer.Token.END && !lexer.is(";")) {
            lexer.next();
        }
        lexer.expect(";");
    }

    private List<Operand> operands(String end, boolean ofCall) {
        List<Operand> operands = new ArrayList<>(4);
        if (!lexer.is(end)) {
            do {
                Operand operand = operand(ofCall);
                operands.add(lexer.skip("|") ? new Operand.Pair(operand, name()) : operand);
            } while (lexer.skip(","));
        }
        return operands;
    }

    private Operand operand(boolean ofCall) {
        if (lexer.token() == Lexer.Token.WORD && !lexer.is("WARP_SZ")) {
            String name = lexer.next();
            return new Name(name, lexer.is("+") || lexer.is("-") ? constants.integer() : 0);
        } else if (lexer.is("[")) {
            return new Operand.Memory(enclosed("[", "]"));
        } else if (lexer.is("{")) {
            return new Operand.Tuple(enclosed("{", "}"));
        } else if (ofCall && lexer.is("(")) {
            return new Operand.Tuple(enclosed("(", ")"));
        } else if (lexer.skip("!")) {
            return lexer.token() == Lexer.Token.WORD
                    ? new Operand.Negated(name())
                    : new Operand.Literal(constants.integer() == 0 ? 1 : 0, Type.S64);
        }
        return constants.expression();
    }

    private List<Operand> enclosed(String opening, String closing) {
        lexer.open(opening);
        List<Operand> operands = operands(closing, false);
        lexer.close(closing);
        return operands;
    }

    private Name name() {
        return new Name(lexer.take(Lexer.Token.WORD, "a register"), 0);
    }
}
