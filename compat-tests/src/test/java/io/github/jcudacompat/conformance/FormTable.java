package io.github.jcudacompat.conformance;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/**
 * A resource {@code forms/NAME.txt} with instruction forms, and {@code forms/NAME.gz} with what a GPU gave for them.
 * {@code forms/README.md} describes the notation.
 *
 * @param header the directives that start the module
 */
record FormTable(String name, String header, List<Form> forms) {
    private static final int PIECE = 512;
    private static final Pattern FAMILY = Pattern.compile("\\{(?:([A-Z])=)?([^ {}]+)}");

    static FormTable read(String name) throws IOException {
        StringBuilder header = new StringBuilder();
        List<Form> forms = new ArrayList<>();
        String frame = "";
        try (InputStream stream = open(name + ".txt")) {
            for (String line : new String(stream.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .toList()) {
                if (line.startsWith(".")) {
                    header.append(line).append('\n');
                } else if (line.contains("...")) {
                    frame = line;
                } else if (!line.isBlank() && !line.startsWith("#")) {
                    expand(line.startsWith(" ") ? frame.replace("...", line.strip()) : line, forms);
                }
            }
        }
        return new FormTable(name, header + ".address_size 64\n", forms);
    }

    /** The number in the target's name, such as 90. */
    int target() {
        return Integer.parseInt(header.replaceAll("(?s).*sm_(\\d+).*", "$1"));
    }

    /** The results by their keys, which stand for a form and its inputs. */
    Map<Integer, byte[]> recorded() throws IOException {
        Map<Integer, byte[]> results = new HashMap<>();
        try (InputStream file = new GZIPInputStream(open(name + ".gz"))) {
            ByteBuffer in = ByteBuffer.wrap(file.readAllBytes());
            byte[] pieces = new byte[in.getInt() * PIECE];
            in.get(pieces);
            for (int left = in.getInt(); left > 0; left--) {
                int key = in.getInt();
                ByteBuffer result = ByteBuffer.allocate(in.getChar() * PIECE);
                while (result.hasRemaining()) {
                    result.put(pieces, in.getChar() * PIECE, PIECE);
                }
                results.put(key, result.array());
            }
        }
        return results;
    }

    /** Related forms share most pieces of their results, so each is stored once, and a result lists their numbers. */
    void record(Map<Integer, byte[]> results, Path folder) throws IOException {
        Map<ByteBuffer, Integer> pieces = new LinkedHashMap<>();
        ByteArrayOutputStream lists = new ByteArrayOutputStream();
        DataOutputStream list = new DataOutputStream(lists);
        list.writeInt(results.size());
        for (Map.Entry<Integer, byte[]> result : results.entrySet()) {
            list.writeInt(result.getKey());
            list.writeChar(result.getValue().length / PIECE);
            for (int start = 0; start < result.getValue().length; start += PIECE) {
                ByteBuffer piece = ByteBuffer.wrap(result.getValue(), start, PIECE);
                list.writeChar(pieces.computeIfAbsent(piece, key -> pieces.size()));
            }
        }
        try (DataOutputStream out =
                new DataOutputStream(new GZIPOutputStream(Files.newOutputStream(folder.resolve(name + ".gz"))))) {
            out.writeInt(pieces.size());
            for (ByteBuffer piece : pieces.keySet()) {
                out.write(piece.array(), piece.position(), PIECE);
            }
            lists.writeTo(out);
        }
    }

    private static void expand(String line, List<Form> forms) {
        Matcher family = FAMILY.matcher(line);
        if (!family.find()) {
            forms.add(Form.parse(line));
            return;
        }
        for (String member : family.group(2).split(",", -1)) {
            String chosen = line.substring(0, family.start()) + member + line.substring(family.end());
            expand(family.group(1) == null ? chosen : chosen.replace("$" + family.group(1), member), forms);
        }
    }

    private static InputStream open(String file) throws IOException {
        InputStream stream = FormTable.class.getResourceAsStream("forms/" + file);
        if (stream == null) {
            throw new IOException("There is no resource forms/" + file);
        }
        return stream;
    }
}
