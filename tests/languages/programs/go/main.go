package main

import (
	"bytes"
	"fmt"
	"math/big"

	"course/week1/depth"
)

func main() {
	var task string
	var n int
	fmt.Scan(&task, &n)
	var kept [][]byte
	switch task {
	case "deep":
		fmt.Println(depth.Of(n))
	case "power":
		fmt.Println(new(big.Int).Lsh(big.NewInt(1), uint(n)))
	case "garbage":
		total := 0
		for i := 0; i < n; i++ {
			total += int(bytes.Repeat([]byte{1}, 4<<20)[i])
		}
		fmt.Println(total)
	case "crash":
		fmt.Println(kept[n])
	case "memory":
		for i := 0; i < n; i++ {
			kept = append(kept, bytes.Repeat([]byte{1}, 1<<20))
		}
		fmt.Println(len(kept))
	default:
		fmt.Println("안녕")
	}
}
