package jcuda.compat.ptx.internal.syntax;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jcuda.compat.ptx.internal.source.PtxException;
import jcuda.compat.ptx.internal.source.SourceLine;

/** Reads one unit: its header, and what it declares outside functions. */
public final class Parser {
    private static final int NEWEST_MAJOR_VERSION = 9;
    private static final int MAX_THREADS = 1 << 20;
    private static final Pattern VERSION = Pattern.compile("(\\d{1,4})\\.\\d+");
    private static final Pattern ARCHITECTURE = Pattern.compile("(?:sm|compute)_(\\d{2,4})[a-z]?");

    private final Lexer lexer;
    private final Constants constants;
    private final Declarations declarations;
    private final Scope scope = new Scope(null);
    private final Map<Integer, String> files = new HashMap<>();
    private final List<Variable> variables = new ArrayList<>();
    private final List<Routine> routines = new ArrayList<>();

    private Parser(Lexer lexer, Declarations declarations) {
        this.lexer = lexer;
        this.constants = new Constants(lexer);
        this.declarations = declarations;
    }

    /** Takes one unit, or several in a row. */
    public static List<Unit> parse(String text) {
        Lexer lexer = new Lexer(text);
        Declarations declarations = new Declarations(lexer);
        List<Unit> units = new ArrayList<>();
        do {
            units.add(new Parser(lexer, declarations).unit());
        } while (lexer.token() != Lexer.Token.END);
        return units;
    }

    private Unit unit() {
        version();
        int target = target();
        if (lexer.skip(".address_size") && !lexer.skip("64")) {
            throw lexer.error("the PTX is for addresses of " + lexer.text() + " bits, and this process has 64");
        }
        while (lexer.token() != Lexer.Token.END && !lexer.is(".version")) {
            directive();
        }
        return new Unit(target, variables, routines);
    }

    private void version() {
        if (!lexer.skip(".version")) {
            throw new PtxException(
                    PtxException.Reason.INVALID_IMAGE,
                    String.valueOf(lexer.unexpected(".version").getMessage()));
        }
        Matcher version = VERSION.matcher(lexer.text());
        if (!version.matches()) {
            throw lexer.unexpected("a version");
        } else if (Integer.parseInt(version.group(1)) > NEWEST_MAJOR_VERSION) {
            throw new PtxException(
                    PtxException.Reason.NEWER_VERSION,
                    "The PTX has version " + lexer.text() + ", and the newest known is " + NEWEST_MAJOR_VERSION + ".x");
        }
        lexer.next();
    }

    private int target() {
        lexer.expect(".target");
        int target = 0;
        do {
            Matcher architecture = ARCHITECTURE.matcher(lexer.take(Lexer.Token.WORD, "a target"));
            target = architecture.matches() ? Integer.parseInt(architecture.group(1)) : target;
        } while (lexer.skip(","));
        if (target == 0) {
            throw lexer.error(".target names no architecture");
        }
        return target;
    }

    private void directive() {
        if (lexer.skip(".file")) {
            int number = (int) constants.count("the number of a file", Integer.MAX_VALUE);
            byte[] name = lexer.take(Lexer.Token.STRING, "a file's name").getBytes(StandardCharsets.ISO_8859_1);
            String file = new String(name, StandardCharsets.UTF_8);
            if (!SourceLine.isOfCuda(file)) {
                files.put(number, file);
            }
            while (lexer.skip(",")) {
                constants.integer();
            }
        } else if (lexer.skip(".section")) {
            skipPast("}");
        } else if (lexer.skip(".pragma")) {
            skipPast(";");
        } else if (lexer.skip(".alias")) {
            Routine alias = declaredRoutine();
            lexer.expect(",");
            Routine original = declaredRoutine();
            if (!original.isDefined()) {
                throw lexer.error("the function " + original.name() + " must be defined before its alias");
            }
            alias.define(original.header(), original.body());
        } else if (!lexer.skip(";")) {
            declaration(linkage());
        }
    }

    private Routine declaredRoutine() {
        if (!(scope.find(lexer.text()) instanceof Routine routine)) {
            throw lexer.unexpected("a function's name");
        }
        lexer.next();
        return routine;
    }

    private Linkage linkage() {
        if (lexer.skip(".weak") || lexer.skip(".common")) {
            return Linkage.WEAK;
        }
        return lexer.skip(".extern") ? Linkage.EXTERN : lexer.skip(".visible") ? Linkage.VISIBLE : Linkage.PRIVATE;
    }

    private void declaration(Linkage linkage) {
        if (lexer.is(".entry") || lexer.is(".func")) {
            routine(linkage);
        } else if (lexer.is(".global") || lexer.is(".const") || lexer.is(".shared") || lexer.is(".tex")) {
            variables.addAll(declarations.statement(scope, linkage));
        } else {
            throw lexer.unexpected("a function or a variable");
        }
    }

    private void routine(Linkage linkage) {
        int line = lexer.line();
        boolean isKernel = lexer.next().equals(".entry");
        Scope parameterScope = new Scope(scope);
        List<Variable> results = isKernel ? List.of() : declarations.parameters(parameterScope);
        String name = lexer.take(Lexer.Token.WORD, "a function's name");
        List<Variable> parameters = declarations.parameters(parameterScope);
        Map<String, List<Integer>> tuning = tuningDirectives();
        long maxThreads = tuning.containsKey(".maxntid") ? 1 : 0;
        for (int threads : tuning.getOrDefault(".maxntid", List.of())) {
            maxThreads *= threads;
        }
        Routine.Header header = new Routine.Header(
                isKernel, linkage, results, parameters, maxThreads, tuning.getOrDefault(".reqntid", List.of()), line);
        Routine routine = scope.find(name) instanceof Routine declared ? declared : null;
        if (routine == null) {
            routine = new Routine(name, header);
            scope.add(routine, line);
            routines.add(routine);
        }
        if (lexer.is("{")) {
            routine.define(header, new BodyParser(lexer, declarations, files, variables).body(parameterScope));
        }
    }

    /** Each has up to three numbers, and those left out are 1. */
    private Map<String, List<Integer>> tuningDirectives() {
        Map<String, List<Integer>> directives = new HashMap<>();
        while (true) {
            switch (lexer.text()) {
                case ".pragma" -> skipPast(";");
                case ".noreturn", ".explicitcluster", ".blocksareclusters" -> lexer.next();
                case ".maxntid",
                        ".reqntid",
                        ".minnctapersm",
                        ".maxnctapersm",
                        ".maxnreg",
                        ".reqnctapercluster",
                        ".maxclusterrank",
                        ".abi_preserve",
                        ".abi_preserve_control" -> {
                    String name = lexer.next();
                    directives.put(name, List.of(size(), lexer.skip(",") ? size() : 1, lexer.skip(",") ? size() : 1));
                }
                default -> {
                    return directives;
                }
            }
        }
    }

    private int size() {
        return (int) Math.max(1, constants.count("a size", MAX_THREADS));
    }

    private void skipPast(String end) {
        while (lexer.token() != Lexer.Token.END && !lexer.is(end)) {
            lexer.next();
        }
        lexer.expect(end);
    }
}
