module course/week1

go 1.99.0
