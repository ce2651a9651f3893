package jcuda.compat.ptx.internal.syntax;

import java.util.List;
import jcuda.compat.ptx.internal.source.PtxException;

/** Cuts PTX into tokens, and holds the next one. */
final class Lexer {
    enum Token {
        /** A name, or an opcode with its modifiers. */
        WORD,
        /** It has its dot. */
        DIRECTIVE,
        NUMBER,
        STRING,
        PUNCTUATION,
        END
    }

    static final int MAX_NESTING = 100;

    private static final String BYTE_ORDER_MARK = "\u00EF\u00BB\u00BF";
    private static final List<String> TWO_CHARACTERS = List.of("<<", ">>", "<=", ">=", "==", "!=", "&&", "||");
    private static final int QUOTED_CHARS = 60;

    private final String source;
    private int position;
    private int line = 1;
    private int nesting;
    private Token token = Token.END;
    private String text = "";

    Lexer(String source) {
        this.source = source;
        position = source.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length() : 0;
        next();
    }

    Token token() {
        return token;
    }

    String text() {
        return text;
    }

    int line() {
        return line;
    }

    boolean is(String wanted) {
        return token != Token.STRING && text.equals(wanted);
    }

    /** Goes past the token if it is this one. */
    boolean skip(String wanted) {
        boolean found = is(wanted);
        if (found) {
            next();
        }
        return found;
    }

    void expect(String wanted) {
        if (!skip(wanted)) {
            throw unexpected("'" + wanted + "'");
        }
    }

    String take(Token wanted, String description) {
        if (token != wanted) {
            throw unexpected(description);
        }
        return next();
    }

    /** Goes past an opening bracket. The limit keeps the parser's recursion from overflowing the stack. */
    void open(String bracket) {
        expect(bracket);
        if (++nesting > MAX_NESTING) {
            throw error("brackets are nested more than " + MAX_NESTING + " deep");
        }
    }

    void close(String bracket) {
        expect(bracket);
        closeUnmarked();
    }

    /** Ends what an operator has opened. */
    void closeUnmarked() {
        nesting--;
    }

    PtxException unexpected(String expected) {
        String shown = text.length() > QUOTED_CHARS ? text.substring(0, QUOTED_CHARS) + "..." : text;
        return error("expected " + expected + ", but found " + (token == Token.END ? "the end" : "'" + shown + "'"));
    }

    PtxException error(String problem) {
        return PtxException.at(line, problem);
    }

    /** Returns the text of the token that it goes past. */
    String next() {
        String passed = text;
        skipBlanks();
        int start = position;
        char first = at(position++);
        if (start >= source.length()) {
            token = Token.END;
            position = start;
        } else if (first == '"') {
            token = Token.STRING;
            text = string();
            return passed;
        } else if (isDigit(first) || (first == '.' && isDigit(at(position)))) {
            token = Token.NUMBER;
            skipNumber(start);
        } else if (isLetter(first) || ((first == '%' || first == '.') && isInName(at(position)))) {
            token = first == '.' ? Token.DIRECTIVE : Token.WORD;
            skipName();
        } else if (first > ' ' && first <= '~') {
            token = Token.PUNCTUATION;
            position +=
                    "<>=&|".indexOf(at(position)) >= 0 && TWO_CHARACTERS.contains("" + first + at(position)) ? 1 : 0;
        } else {
            throw error("there is a character with the code " + (int) first + ", which PTX has only in comments");
        }
        text = source.substring(start, position);
        return passed;
    }

    private void skipName() {
        while (true) {
            char next = at(position);
            if (isInName(next) || (next == '.' && token == Token.WORD)) {
                position++;
            } else if (next == ':' && at(position + 1) == ':') {
                position += 2;
            } else {
                return;
            }
        }
    }

    private void skipNumber(int start) {
        boolean decimal = at(start) != '0' || "xXfFdD".indexOf(at(start + 1)) < 0;
        while (isInName(at(position))
                || at(position) == '.'
                || (decimal && "+-".indexOf(at(position)) >= 0 && "eE".indexOf(at(position - 1)) >= 0)) {
            position++;
        }
    }

    private String string() {
        StringBuilder content = new StringBuilder();
        for (char next = at(position++); next != '"'; next = at(position++)) {
            if (next == '\n' || position > source.length()) {
                throw error("a string has no end");
            }
            content.append(next == '\\' && at(position) == '\\' ? at(position++) : next);
        }
        return content.toString();
    }

    private void skipBlanks() {
        while (true) {
            char next = at(position);
            if (next == ' ' || (next >= '\t' && next <= '\r')) {
                skipTo(position + 1);
            } else if ((next == '/' && at(position + 1) == '/') || (next == '@' && at(position + 1) == '@')) {
                // Old compilers began the lines of debugging data with @@DWARF.
                int end = source.indexOf('\n', position);
                position = end < 0 ? source.length() : end;
            } else if (next == '/' && at(position + 1) == '*') {
                int end = source.indexOf("*/", position + 2);
                if (end < 0) {
                    throw error("a comment has no end");
                }
                skipTo(end + 2);
            } else {
                return;
            }
        }
    }

    private void skipTo(int end) {
        while (position < end) {
            line += source.charAt(position++) == '\n' ? 1 : 0;
        }
    }

    private char at(int index) {
        return index < source.length() ? source.charAt(index) : 0;
    }

    private static boolean isDigit(char character) {
        return character >= '0' && character <= '9';
    }

    private static boolean isLetter(char character) {
        return (character >= 'a' && character <= 'z')
                || (character >= 'A' && character <= 'Z')
                || character == '_'
                || character == '$';
    }

    private static boolean isInName(char character) {
        return isLetter(character) || isDigit(character);
    }
}
