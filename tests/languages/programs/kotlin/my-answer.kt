package course.week1

import java.math.BigInteger

fun main() {
    val (task, n) = readln().split(" ").let { it[0] to it[1].toInt() }
    when (task) {
        "deep" -> println(depth(n))
        "power" -> println(BigInteger.valueOf(2).pow(n))
        "garbage" -> println((1..n).sumOf { ByteArray(4 shl 20).size shr 22 })
        "crash" -> println(IntArray(1)[n])
        "memory" -> println(List(n) { ByteArray(1 shl 20) { 1 } }.size)
        else -> println("안녕")
    }
}
