/** The names that it requires are those of upstream's jars. */
module consumer {
    requires jcuda;
    requires jcublas;
}
