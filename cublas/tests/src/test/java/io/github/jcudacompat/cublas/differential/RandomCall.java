package io.github.jcudacompat.cublas.differential;

import static jcuda.cudaDataType.CUDA_C_32F;
import static jcuda.cudaDataType.CUDA_C_64F;
import static jcuda.cudaDataType.CUDA_R_32F;
import static jcuda.cudaDataType.CUDA_R_64F;
import static jcuda.jcublas.cublasComputeType.CUBLAS_COMPUTE_32F;
import static jcuda.jcublas.cublasComputeType.CUBLAS_COMPUTE_64F;
import static jcuda.jcublas.cublasGemmAlgo.CUBLAS_GEMM_DEFAULT;

import io.github.jcudacompat.generator.model.Function;
import io.github.jcudacompat.generator.model.Kind;
import io.github.jcudacompat.generator.model.Library;
import io.github.jcudacompat.generator.model.Parameter;
import io.github.jcudacompat.kit.Legacy;
import io.github.jcudacompat.kit.Project;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jcuda.Pointer;

/** One call of a BLAS routine, with arguments that a seed picks from what their names and kinds allow. */
final class RandomCall {
    static final int MAX_SIZE = 9;
    /** The names of the operands that hold ints. */
    static final String WHOLE_NUMBERS = "P|devIpiv|info|devInfoArray";

    /**
     * All that a call can have changed.
     *
     * @param host the host arguments afterwards, by name
     */
    record Result(String returned, int status, Map<String, String> host, ByteBuffer device, boolean didWork) {}

    private final Library library;
    private final Function function;
    private final Workspace workspace;
    private final Random random;
    private final Precision precision;
    private final ByteBuffer image = Workspace.blankImage();
    private final Map<String, Supplier<String>> hostArguments = new TreeMap<>();

    private final Map<String, Object> numbers = new LinkedHashMap<>();
    private final Map<String, Long> misplaced = new HashMap<>();
    private final Map<String, Integer> forced = new HashMap<>();

    private enum Precision {
        S(4, CUDA_R_32F),
        D(8, CUDA_R_64F),
        C(4, CUDA_C_32F),
        Z(8, CUDA_C_64F);

        final int realBytes;
        final int dataType;

        Precision(int realBytes, int dataType) {
            this.realBytes = realBytes;
            this.dataType = dataType;
        }
    }

    RandomCall(Library library, Function function, Workspace workspace, int seed) {
        this.library = library;
        this.function = function;
        this.workspace = workspace;
        this.random = new Random(seed * 7919L + 1_000_003);
        Matcher letter = Pattern.compile("cublas(?:I([sdcz])am|(?!(?:Dot|Scal|Copy|Swap)c?Ex)([SDCZ])).*")
                .matcher(function.name());
        Precision any = Precision.values()[seed % 4];
        this.precision = letter.matches()
                ? Precision.valueOf(
                        letter.group(letter.group(1) == null ? 2 : 1).toUpperCase(Locale.ROOT))
                : any;
    }

    /** Gives these parameters a value in place of the random one. A scalar can only be made zero. */
    RandomCall forcing(Map<String, Integer> values) {
        forced.putAll(values);
        return this;
    }

    /** Gives an operand this address in place of its own. */
    RandomCall misplacing(String operand, long address) {
        misplaced.put(operand, address);
        return this;
    }

    /** The bytes of a real number in this call. */
    int realBytes() {
        return precision.realBytes;
    }

    /** The device's memory as it was before the call. */
    ByteBuffer image() {
        return image;
    }

    /** The numbers and letters that the call was given. */
    String numbers() {
        return numbers.toString().replace('{', '(').replace('}', ')');
    }

    static List<Library> libraries() {
        return Project.libraries().stream()
                .filter(library -> library.name().endsWith("Cublas"))
                .toList();
    }

    /** The functions that compute, as opposed to setting something or moving memory. */
    static List<Function> routinesOf(Library library) {
        return library.functions().stream()
                .filter(function -> !function.name()
                        .matches("cublas(Set|Get|Create|Destroy|Logger|Migrate|Init|Shutdown|Alloc|Free).*|print.*"))
                .toList();
    }

    /** What parameters with such names as {@code lda} and {@code ldb} have in common. */
    static String roleOf(String name) {
        return name.replaceAll(".*[Tt]ype", "type").replaceAll("^(ld|inc|stride|trans|batch).*", "$1");
    }

    /**
     * Makes the call.
     *
     * @param inArrays whether host scalars lie in Java arrays. Upstream gets pinned memory, because it loses some
     *     arrays and misaligns others.
     */
    Result runOn(Binding binding, boolean inArrays) throws Exception {
        Class<?> entry = binding.load(library.legacy().type().reflectionName());
        entry.getMethod("setExceptionsEnabled", boolean.class).invoke(null, false);
        Object[] arguments = new Object[function.parameters().size()];
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = argument(binding, i, inArrays);
            if (arguments[i] instanceof Integer || arguments[i] instanceof Character) {
                numbers.put(function.parameters().get(i).name(), arguments[i]);
            }
        }
        Map<String, String> before = host();
        workspace.upload(image);

        Object returned = Legacy.method(entry, function).invoke(null, arguments);

        int status = (int)
                (function.result() == null
                        ? returned
                        : entry.getMethod("cublasGetError").invoke(null));
        ByteBuffer device = workspace.download();
        boolean gave =
                !device.equals(image) || !host().equals(before) || (function.result() != null && returned != null);
        return new Result(String.valueOf(returned), status, host(), device, status == 0 && gave);
    }

    private Map<String, String> host() {
        Map<String, String> contents = new TreeMap<>();
        hostArguments.forEach((name, content) -> contents.put(name, content.get()));
        return contents;
    }

    private Object argument(Binding binding, int position, boolean inArrays) throws ReflectiveOperationException {
        Parameter parameter = function.parameters().get(position);
        if (parameter.type().isArray() || parameter.kind() == Kind.LONG_SCALAR) {
            return array(parameter);
        }
        String name = parameter.name();
        return switch (parameter.kind()) {
            case HANDLE -> binding.handle();
            case INT, LONG -> (Object) forced.getOrDefault(name, integer(name));
            case CHAR -> (char) (int) forced.getOrDefault(name, (int) letter(name));
            case FLOAT, DOUBLE -> real();
            case COMPLEX -> complex(binding.load("jcuda.cuComplex"), float.class);
            case DOUBLE_COMPLEX -> complex(binding.load("jcuda.cuDoubleComplex"), double.class);
            case DEVICE -> binding.pointerAt(misplaced.getOrDefault(name, device(name, position)));
            default -> scalar(binding, parameter, position, inArrays);
        };
    }

    private int integer(String name) {
        if (name.equals("computeType") && function.name().endsWith("_new")) {
            return precision.realBytes == Float.BYTES ? CUBLAS_COMPUTE_32F : CUBLAS_COMPUTE_64F;
        }
        if (name.matches("(result|execution)[Tt]ype") && function.name().matches("cublas(Asum|Nrm2).*")) {
            return precision.realBytes == Float.BYTES ? CUDA_R_32F : CUDA_R_64F;
        }
        return switch (roleOf(name)) {
            case "type" -> precision.dataType;
            case "m", "n", "k", "nrhs" -> random.nextInt(2, MAX_SIZE + 1);
            case "kl", "ku" -> random.nextInt(3);
            case "ld" -> random.nextInt(MAX_SIZE + 1, 14);
            case "inc", "batch" -> random.nextInt(1, Workspace.MAX_BATCH + 1);
            case "stride" -> random.nextInt(150, 250);
            case "trans" -> random.nextInt(3);
            case "uplo", "side", "diag", "mode" -> random.nextInt(2);
            case "algo" -> CUBLAS_GEMM_DEFAULT;
            default -> throw new AssertionError("There is no rule for " + name);
        };
    }

    private char letter(String name) {
        String letters = Map.of("tran", "NTCntc", "uplo", "ULul", "diag", "NUnu", "side", "LRlr")
                .get(name.substring(0, 4));
        return letters.charAt(random.nextInt(letters.length()));
    }

    /** Positive, as a modified rotation needs its scales, and far from zero, so that solutions stay finite. */
    private float real() {
        return random.nextFloat(0.5f, 1.5f);
    }

    private Object complex(Class<?> type, Class<?> part) throws ReflectiveOperationException {
        return type.getMethod("cuCmplx", part, part).invoke(null, real(), -real());
    }

    private Object array(Parameter parameter) {
        Class<?> element = Map.<Kind, Class<?>>of(Kind.FLOAT, float.class, Kind.DOUBLE, double.class)
                .getOrDefault(parameter.kind(), long.class);
        Object array = Array.newInstance(
                element,
                Integer.parseInt(Objects.requireNonNullElse(parameter.type().extent(), "1")));
        for (int i = 0; i < Array.getLength(array) && element != long.class; i++) {
            Array.setFloat(array, i, i == 0 && parameter.name().endsWith("param") ? -1 : real());
        }
        hostArguments.put(
                parameter.name(),
                () -> Arrays.deepToString(new Object[] {array})
                        .replace("[[", "[")
                        .replace("]]", "]"));
        return array;
    }

    private Object scalar(Binding binding, Parameter parameter, int position, boolean inArray)
            throws ClassNotFoundException {
        ByteBuffer memory = inArray
                ? ByteBuffer.allocate(Workspace.PINNED_BYTES).order(ByteOrder.nativeOrder())
                : workspace.pinned(position);
        fill(memory.duplicate().order(ByteOrder.nativeOrder()), parameter.name().equals("param"));
        if (forced.containsKey(parameter.name())) {
            memory.put(0, new byte[Workspace.PINNED_BYTES]);
        }
        hostArguments.put(parameter.name(), () -> {
            byte[] bytes = new byte[Workspace.PINNED_BYTES];
            memory.get(0, bytes);
            return HexFormat.of().formatHex(bytes);
        });
        return inArray ? Pointer.to(memory) : binding.pointerAt(workspace.pinnedAddress(position));
    }

    private long device(String name, int position) {
        ByteBuffer region = Workspace.region(image, position);
        long address = workspace.deviceAddress(position);
        if (name.matches(WHOLE_NUMBERS)) {
            // Every row may be exchanged with the last.
            while (region.hasRemaining()) {
                region.putInt(((Number) numbers.get("n")).intValue());
            }
            return address;
        }
        fill(region, false);
        if (!function.name().matches("(?!.*Strided).*Batched.*")) {
            return address;
        }
        int table = Workspace.MAX_BATCH * Workspace.MATRIX_BYTES;
        for (int i = 0; i < Workspace.MAX_BATCH; i++) {
            region.putLong(table + i * Long.BYTES, address + (long) i * Workspace.MATRIX_BYTES);
        }
        return address + table;
    }

    /** A modified rotation starts with a flag, where -1 says that all four of its numbers count. */
    private void fill(ByteBuffer memory, boolean rotation) {
        while (memory.hasRemaining()) {
            float value = rotation && memory.position() == 0 ? -1 : real();
            if (precision.realBytes == Float.BYTES) {
                memory.putFloat(value);
            } else {
                memory.putDouble(value * Math.sqrt(rotation ? 1 : 1.1));
            }
        }
    }
}
