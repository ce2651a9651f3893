package io.github.jcudacompat.cli.internal.check;

import java.io.BufferedInputStream;
import java.io.File;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;

/** Walks folders and archives, and the archives inside those. Nothing is unpacked to disk. */
final class Inputs {
    private static final int MAX_DEPTH = 4;
    private static final long MAX_INFLATED_BYTES = 2L << 30;
    private static final int MAX_CLASS_BYTES = 16 << 20;
    private static final int CLASS_MAGIC = 0xCAFEBABE;
    private static final Pattern ARCHIVE = Pattern.compile("(?i).*\\.(jar|war|ear|zip)");

    /** Is shown each file, with the innermost archive or the folder that holds it. */
    interface Visitor {
        /** Returns whether it wants the bytes, if the file is a class. */
        boolean file(String holder, String name);

        void classFile(String holder, String name, byte[] bytes);
    }

    private final Visitor visitor;
    private String outermost = "";
    private long inflated;

    private Inputs(Visitor visitor) {
        this.visitor = visitor;
    }

    static void walk(List<Path> paths, Visitor visitor) {
        paths.forEach(new Inputs(visitor)::path);
    }

    private void path(Path path) {
        if (!Files.exists(path)) {
            throw new UnreadableInput(path.toString(), "there is no such file");
        }
        try (Stream<Path> files = Files.walk(path, FileVisitOption.FOLLOW_LINKS)) {
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                String name = file.toString().replace(File.separatorChar, '/');
                // A file that was named is an archive whatever it is called, unless it is a class.
                if (file.equals(path) ? !name.endsWith(".class") : isArchive(name)) {
                    archive(file);
                } else if (visitor.file(path.toString(), name) && isClass(name)) {
                    try (InputStream content = Files.newInputStream(file)) {
                        visitor.classFile(path.toString(), name, readClass(name, content));
                    }
                }
            }
        } catch (IOException | UncheckedIOException e) {
            throw new UnreadableInput(path.toString(), e.toString());
        }
    }

    private void archive(Path file) {
        outermost = file.toString();
        inflated = 0;
        try (ZipFile zip = new ZipFile(file.toFile(), StandardCharsets.ISO_8859_1)) {
            List<? extends ZipEntry> entries = zip.stream().toList();
            requireRoom(entries.stream()
                    .mapToLong(entry -> Math.min(entry.getSize(), MAX_INFLATED_BYTES + 1))
                    .sum());
            for (ZipEntry entry : entries) {
                try (InputStream content = new Counted(zip.getInputStream(entry))) {
                    entry(outermost, entry.getName(), content, 1);
                }
            }
        } catch (IOException | IllegalArgumentException e) {
            throw new UnreadableInput(outermost, "it is not a valid jar or zip archive (" + e.getMessage() + ")");
        }
    }

    private void entry(String holder, String name, InputStream content, int depth) {
        String place = holder + "!/" + name;
        try {
            if (isArchive(name)) {
                nested(place, content, depth + 1);
            } else if (visitor.file(holder, name) && isClass(name)) {
                visitor.classFile(holder, name, readClass(place, content));
            }
        } catch (IOException | IllegalArgumentException e) {
            throw new UnreadableInput(place, "it is damaged (" + e.getMessage() + ")");
        }
    }

    private void nested(String place, InputStream content, int depth) throws IOException {
        if (depth > MAX_DEPTH) {
            throw new UnreadableInput(place, "archives are nested more than " + MAX_DEPTH + " deep");
        }
        InputStream buffered = new BufferedInputStream(content, 1 << 16);
        buffered.mark(2);
        if (buffered.read() != 'P' || buffered.read() != 'K') {
            throw new UnreadableInput(place, "it is not a jar or zip archive");
        }
        buffered.reset();
        // Not closed, which would close the archive around it.
        ZipInputStream zip = new ZipInputStream(buffered, StandardCharsets.ISO_8859_1);
        InputStream counted = new Counted(zip);
        for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
            requireRoom(entry.getSize());
            entry(place, entry.getName(), counted, depth);
            // Reaching the next entry inflates the rest of this one, which must count too.
            counted.transferTo(OutputStream.nullOutputStream());
        }
    }

    private void requireRoom(long bytes) {
        if (bytes > MAX_INFLATED_BYTES - inflated) {
            throw new UnreadableInput(
                    outermost,
                    "it inflates to more than the limit of " + (MAX_INFLATED_BYTES >> 30)
                            + " GiB. If you trust it, unpack it and check the folder");
        }
    }

    private static byte[] readClass(String place, InputStream content) throws IOException {
        byte[] bytes = content.readNBytes(MAX_CLASS_BYTES + 1);
        if (bytes.length > MAX_CLASS_BYTES) {
            throw new UnreadableInput(
                    place, "it inflates past the limit of " + (MAX_CLASS_BYTES >> 20) + " MiB for a class");
        }
        if (bytes.length < Integer.BYTES || ByteBuffer.wrap(bytes).getInt() != CLASS_MAGIC) {
            throw new UnreadableInput(place, "it is not a class file");
        }
        return bytes;
    }

    private static boolean isArchive(String name) {
        return ARCHIVE.matcher(name).matches() && !isMacMetadata(name);
    }

    private static boolean isClass(String name) {
        return name.endsWith(".class") && !isMacMetadata(name);
    }

    private static boolean isMacMetadata(String name) {
        return name.startsWith("._", name.lastIndexOf('/') + 1);
    }

    /** Counts what is really inflated, since the sizes in an archive may lie. */
    private final class Counted extends FilterInputStream {
        Counted(InputStream content) {
            super(content);
        }

        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
            int count = super.read(target, offset, length);
            requireRoom(count);
            inflated += Math.max(count, 0);
            return count;
        }
    }
}
