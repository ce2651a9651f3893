import jcuda.jtoy.JToy;
import jcuda.jtoy.toyHandle;
import jcuda.jtoy.toyStatus;

/** A user's program. It scales a number, and tries that again with a destroyed handle. */
public class Program {
    public static void main(String[] args) {
        toyHandle handle = new toyHandle();
        double[] product = {0};
        System.out.print(toyStatus.stringFor(JToy.toyCreate(handle, 3)) + " ");
        JToy.toyScale(handle, 1.5, product);
        JToy.toyDestroy(handle);
        System.out.println(product[0] + " " + toyStatus.stringFor(JToy.toyScale(handle, 1.5, product)));
        if (args.length > 0) {
            JToy.toyPrint();
        }
    }
}
